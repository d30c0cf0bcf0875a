"""WiredTiger as an Epochal driver, in the current folder: python3 driver.py BUILD"""
import json, os, sys
from build import Build
from cluster import Cluster

CALLS = ['open_follower', 'open_leader', 'close', 'create', 'drop', 'drop_no_wait', 'write', 'checkpoint',
         'pickup', 'step_up', 'step_down']
FIELDS = ['stableTs', 'tables.stable', 'shared.ts', 'shared.tables.rows']
EPOCH_FIELDS = ['stableEpoch', 'last.epoch', 'shared.epoch']

# To find which arguments of set a build supports, each is tried on a new leader after the others listed with it.
PROBES = {
    'stable_ts': {},
    'stable_epoch': {},
    'step_down_ts': {'stable_ts': 1},
    'step_down_epoch': {'stable_ts': 1, 'stable_epoch': 1},
}


def accepts(build, mark):
    with Cluster(build) as cluster:
        cluster.call(op='open_leader', node='a')
        cluster.call(op='set', node='a', **PROBES[mark])
        boundary = {'step_down_ts': 1} if mark == 'step_down_epoch' else {}
        return cluster.call(op='set', node='a', **boundary, **{mark: 1})['outcome'] == 'ok'


def hello(build):
    calls = CALLS + ['set.' + mark for mark in PROBES if accepts(build, mark)]
    if build.has_epochs:
        return {'protocol': 1, 'calls': calls + ['publish'], 'fields': FIELDS + EPOCH_FIELDS}
    return {'protocol': 1, 'calls': calls, 'fields': FIELDS}


def serve(build, requests, replies):
    with Cluster(build) as cluster:
        for line in requests:
            request = json.loads(line)
            if request['op'] == 'hello':
                reply = hello(build)
            elif request['op'] == 'reset':
                cluster.reset()
                reply = {'outcome': 'ok'}
            else:
                reply = cluster.call(**request)
            print(json.dumps(reply), file=replies, flush=True)


if __name__ == '__main__':
    # WiredTiger prints its warnings to standard output, which must carry only replies.
    replies = os.fdopen(os.dup(1), 'w')
    os.dup2(2, 1)
    serve(Build(sys.argv[1]), sys.stdin.buffer, replies)
