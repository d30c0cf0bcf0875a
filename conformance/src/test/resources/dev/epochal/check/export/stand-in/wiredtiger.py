"""A stand-in for WiredTiger's Python API. It knows no rules: every call goes to a driver."""
import errno, itertools, json, os, re, subprocess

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


class WiredTigerError(Exception):
    pass


def ask(**request):
    print(json.dumps(request), file=driver.stdin, flush=True)
    reply = json.loads(driver.stdout.readline())
    assert 'error' not in reply, reply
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
        self.call('open_' + only(
            r'.*precise_checkpoint=true,disaggregated=\(role="(\w+)",lose_all_my_data=true\)', config))

    def call(self, op, **arguments):
        reply = ask(op=op, node=self.name, **arguments)
        self.node = reply['node']
        if reply['outcome'] == 'panic':
            raise WiredTigerError('WT_PANIC: WiredTiger library panic')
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
        self.conn.call('checkpoint')

    def open_cursor(self, uri):
        return Cursor(self, uri)

    def begin_transaction(self):
        self.written = []

    def commit_transaction(self, config):
        ts = int(only('commit_timestamp=([0-9a-f]+)', config), 16)
        for table in self.written:
            self.conn.call('write', table=table, ts=ts)

    def close(self):
        pass


class Cursor:
    def __init__(self, session, uri):
        self.session, self.uri = session, uri
        self.tables = session.conn.node['tables']

    def __setitem__(self, key, value):
        self.session.written.append(table_of(self.uri))

    def __iter__(self):
        table = self.tables[table_of(self.uri)]
        stable = table.get('stable', {'saved': [], 'unsaved': []})
        return ((str(row), 'row') for row in {*table['ingest'], *stable['saved'], *stable['unsaved']})

    def set_key(self, key):
        self.key = key

    def search(self):
        assert self.uri == 'metadata:'
        keys = ['layered:' + name for name in self.tables]
        keys += ['file:' + name + '.wt_stable' for name, table in self.tables.items() if 'stable' in table]
        return 0 if self.key in keys else WT_NOTFOUND

    def close(self):
        pass
