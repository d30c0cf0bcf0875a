.PHONY: mutate mutate-engine mutate-spec recall simulate bench

mutate: mutate-engine mutate-spec ## Mutate the engine and then the spec, to see what the checks catch

# conform fills the cache whose distinct steps are PIT's only test.
mutate-engine: build
	$(EPOCHAL) conform
	mvn -B --no-transfer-progress -Pmutate process-test-classes

mutate-spec: build
	$(REVIEWER) mutate

recall: build ## Plant 100 slips, and see how many review calls worse (SLIPS=n, SEED=n, ONLY=rules, SCOPES=names)
	$(REVIEWER) mutate --slips $(or $(SLIPS),100) --seed $(or $(SEED),1) $(if $(ONLY),--only $(ONLY)) \
	  $(if $(SCOPES),--scope $(SCOPES))

simulate: build ## Replay long random behaviours (SEED=n for others)
	$(EPOCHAL) verify --simulate --seed $(or $(SEED),1)

BENCH ?= --review history --against-tlc quick --scaling deep-mixed,deep-failover

bench: build ## Time the checks against bare TLC and against each other (BENCH=options for a part)
	$(EPOCHAL) bench $(BENCH)
