"""A stand-in for WiredTiger's Python API. It knows no rules: every call goes to a driver.

It is as strict as the real suite on storage, output, precise checkpoints, adoption and the window.
"""
import errno, itertools, json, os, re, subprocess, types

WT_NOTFOUND = -31803
MARKS = {
    'stable_disaggregated_schema_epoch': 'stable_epoch',
    'stable_timestamp': 'stable_ts',
    'step_down_timestamp': 'step_down_ts',
    'step_down_disaggregated_schema_epoch': 'step_down_epoch',
}

driver = subprocess.Popen(
    os.environ['DRIVER'], shell=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
numbers = itertools.count()
stat = types.SimpleNamespace(conn=types.SimpleNamespace(
    disagg_checkpoint_meta_lsn='adopted', disagg_checkpoint_delivered_lsn='delivered'))

# What a test has yet to declare, the newest checkpoint, and the key of each table's row by its timestamp.
stdout, stderr, shared, keys = [], [], {}, {}


class WiredTigerError(Exception):
    pass


def logged(words):
    stderr.append('[ERROR]: ' + words)
    return WiredTigerError(words)


def ask(**request):
    print(json.dumps(request), file=driver.stdin, flush=True)
    reply = json.loads(driver.stdout.readline())
    assert 'error' not in reply, reply
    shared.update(reply.get('shared', {'seq': 0}))
    return reply


def only(pattern, text):
    match = re.fullmatch(pattern, text, re.DOTALL)
    assert match, text
    return match.group(1)


def table_of(uri):
    return only('layered:(.+)', uri)


class Connection:
    def __init__(self, config):
        self.name = str(next(numbers))
        self.mirrors = 'stepdown_write_mirroring=true' in config
        self.delivered = False
        stdout.append('[WT_VERB_RTS][WARNING]')
        self.call('open_' + only(
            r'.*statistics=\(all\),precise_checkpoint=true,disaggregated=\(role="(\w+)",page_log=stand_in,.*\)', config))

    def deliver(self):
        """Adoption is deferred, until a test has seen that it is pending."""
        self.delivered = True
        if self.node['role'] == 'follower' and self.node['last']['seq'] == shared['seq']:
            stdout.append('Picking up the same checkpoint again')

    def statistics(self):
        pending, self.delivered = self.delivered, False
        if pending:
            self.call('pickup')
        return {'adopted': ('', '', 0), 'delivered': ('', '', int(pending))}

    def call(self, op, **arguments):
        assert not self.delivered, 'a call was made before the checkpoint was adopted'
        reply = ask(op=op, node=self.name, **arguments)
        self.node = reply['node']
        if reply['outcome'] == 'panic':
            raise logged('WT_PANIC: WiredTiger library panic')
        if reply['outcome'] == 'EINVAL':
            raise logged(os.strerror(errno.EINVAL))
        if reply['outcome'] != 'ok':
            raise WiredTigerError(os.strerror(getattr(errno, reply['outcome'])))

    def open_session(self, config):
        return Session(self)

    def close(self, config):
        assert config == 'debug=(skip_checkpoint=true)'
        self.call('close')

    def reconfigure(self, config):
        role = only(r'disaggregated=\(role="(leader|follower)"\)', config)
        self.call('step_up' if role == 'leader' else 'step_down')

    def set_timestamp(self, config):
        settings = (setting.split('=') for setting in config.split(',') if setting)
        self.call('set', **{MARKS[key]: int(value, 16) for key, value in settings})

    def query_timestamp(self, config):
        assert config == 'get=last_disaggregated_schema_epoch'
        return '%x' % self.node['last']['epoch']


class Session:
    def __init__(self, conn):
        self.conn = conn

    def create(self, uri, config):
        self.conn.call('create', table=table_of(uri))

    def drop(self, uri, config=None):
        self.conn.call({None: 'drop', 'checkpoint_wait=false': 'drop_no_wait'}[config], table=table_of(uri))

    def publish(self, uri, config):
        epoch = int(only(r'disaggregated=\(schema_epoch=([0-9a-f]+)\)', config), 16)
        self.conn.call('publish', table=table_of(uri), epoch=epoch)

    def checkpoint(self):
        if not self.conn.node['stableTs']:
            raise logged('Precise checkpoint requires a stable timestamp: ' + os.strerror(errno.EINVAL))
        self.conn.call('checkpoint')

    def open_cursor(self, uri):
        return self.conn.statistics() if uri == 'statistics:' else Cursor(self, uri)

    def begin_transaction(self):
        self.written = []

    def commit_transaction(self, config):
        ts = int(only('commit_timestamp=([0-9a-f]+)', config), 16)
        assert self.conn.mirrors or not self.conn.node['stepDownTs'], 'a write in the window is not mirrored'
        for table, key in self.written:
            self.conn.call('write', table=table, ts=ts)
            keys[table, ts] = key

    def close(self):
        pass


class Cursor:
    def __init__(self, session, uri):
        self.session, self.uri = session, uri
        self.tables = session.conn.node['tables']

    def __setitem__(self, key, value):
        self.session.written.append((table_of(self.uri), key))

    def __iter__(self):
        table = self.tables[table_of(self.uri)]
        stable = table.get('stable', {'saved': [], 'unsaved': []})
        rows = {*table['ingest'], *stable['saved'], *stable['unsaved']}
        return ((keys[table_of(self.uri), row], 'row') for row in rows)

    def set_key(self, key):
        self.key = key

    def search(self):
        assert self.uri == 'metadata:'
        uris = ['layered:' + name for name in self.tables]
        uris += ['file:' + name + '.wt_stable' for name, table in self.tables.items() if 'stable' in table]
        return 0 if self.key in uris else WT_NOTFOUND

    def close(self):
        pass
