.PHONY: stress bench-validate bench-run bench-engine

stress: build ## Kill the Java engine 200 times, and check each recovery (KILLS=20, SEED=2)
	$(EPOCHAL) stress --kills $(or $(KILLS),200) --seed $(or $(SEED),1)

bench-validate: build ## Time validate on logs of 100,000 and a million steps, and on 1 GB of mongod's
	$(MVN) test-compile
	java -XX:+UseSerialGC -Xmx1200m -cp $(JAR):conformance/target/test-classes dev.epochal.incident.ValidateBenchmark
	java -XX:+UseSerialGC -Xmx1200m -cp $(JAR):conformance/target/test-classes dev.epochal.incident.VerboseBenchmark

bench-run: build ## Time run and run --explain on long scenarios of two sizes (SHAPES="TABLES ROWS" for a part)
	$(MVN) test-compile
	java -XX:+UseSerialGC -Xmx1200m -cp $(JAR):conformance/target/test-classes dev.epochal.incident.RunBenchmark $(SHAPES)

bench-engine: ## Time the Java engine on 10,000 and 100,000 queued tables
	$(MVN) -pl impl -Pbenchmark test-compile exec:exec
