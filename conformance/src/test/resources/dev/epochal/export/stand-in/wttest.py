"""The stand-in's test case. As a program, it runs the tests in a folder and prints how each ended."""
import json, os, re, sys, tempfile, unittest
import wiredtiger


class WiredTigerTestCase(unittest.TestCase):
    def setUp(self):
        os.chdir(tempfile.mkdtemp(dir=sys.argv[1]))
        os.mkdir('kv_home')
        wiredtiger.ask(op='reset')
        wiredtiger.stdout.clear()
        wiredtiger.stderr.clear()
        self.ignored = 'WT_VERB_RTS'
        self.conn = wiredtiger.Connection(self.conn_config())
        self.session = self.conn.open_session('')

    def tearDown(self):
        undeclared = [line for line in wiredtiger.stdout if not re.search(self.ignored, line)] + wiredtiger.stderr
        self.assertEqual(undeclared, [], 'output that the test did not declare')

    def ignoreStdoutPattern(self, pattern):
        self.ignored = pattern

    def ignoreStderrPatternIfExists(self, pattern):
        if wiredtiger.stderr:
            self.assertRegex(''.join(wiredtiger.stderr), pattern)
            wiredtiger.stderr.clear()

    def wiredtiger_open(self, folder, config):
        assert os.path.isdir(folder) and ',create,' in config
        assert os.path.realpath(folder + '/kv_home') == os.path.realpath('kv_home'), 'a node has storage of its own'
        return wiredtiger.Connection(config)

    def extensionsConfig(self):
        return ''

    def timestamp_str(self, number):
        return '%x' % number


if __name__ == '__main__':
    endings = {}
    sys.path.insert(0, sys.argv[1])
    for name in sorted(name[:-3] for name in os.listdir(sys.argv[1]) if name.endswith('.py')):
        result = unittest.TestResult()
        unittest.defaultTestLoader.loadTestsFromName(name).run(result)
        assert result.testsRun == 1, name
        endings[name[len('test_'):]] = ''.join(
            ending + ': ' + why
            for ending in ('errors', 'failures', 'skipped')
            for _, why in getattr(result, ending)) or 'passed'
    print(json.dumps(endings))
