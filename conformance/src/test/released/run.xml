<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="epochal.run" tests="2" failures="0" errors="0" skipped="0">
  <testcase classname="epochal.run" name="verdict">
    <system-out>PASSED: 1 scenario on the spec alone, since users-rule has no Java twin.

1 passed, 0 failed
</system-out>
  </testcase>
  <testcase classname="epochal.run.scenarios" name="src/test/released/every-call.scenario">
  </testcase>
</testsuite>
