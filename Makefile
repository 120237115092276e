# Shortcuts over CMake. Each target first installs what it needs; see scripts/install-packages.
#
#   make          the program, at build/kryopp. It never calls sudo, and names the command that installs what is missing
#   make spark    the Spark add-on, at build/kryopp-spark.jar, and the worker of examples/spark
#   make demo     read, write and profile samples that real Spark wrote
#   make check    the quick tests, unoptimised and with no JVM
#   make test     all tests, with a live Spark, then the fuzz targets' seeded runs under ASan and UBSan
#   make test-run   `kryopp run` on each release of Spark from 3.3 on, and in its shells
#   make test-sanitized   the tests again under ASan and UBSan
#   make test-threads   what threads share, under ThreadSanitizer
#   make test-includes   each source parsed by itself, as a build without unity does
#   make test-registrators   the ids of Hudi's and GeoTrellis's registrators, beside those of real Spark
#   make test-arm   the program and the core's tests for arm64, under qemu
#   make test-shuffle   the two Spark settings on every release, with more seeds and the heavy cases
#   make test-pyspark   the data source and the decoder of kryopp.spark, on a whole Spark
#   make fuzz     each parser under libFuzzer; see docs/limits.md
#   make bench    kryopp beside the JVM and other C++ codecs
#   make bench-program   dump, convert and profile beside md5sum; make bench-doctor times the reading of logs
#   make bench-spark   Spark jobs under Java serialization, Kryo and the two settings; SPARK_JOBS names some
#   make bench-insight   what it costs to watch a shuffle-heavy Spark job
#   make bench-run   what `kryopp run` adds to the time of one
#   make package  a .deb and a tarball, in build/packages
#   make wheel    the Python module with the program and the add-on, in build/wheels; make test-wheel tries it in a bare Debian
#   make lint     check format and lint; make format mends the first. Debian 12 has its clang-tidy in bookworm-security
#   make tables   regenerate tables/ from the real jars; make sample does examples/sample/
#   make fixtures   rebuild the jars of tests/data from their sources

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
INSIGHT_ROUNDS ?= 3
SPARK_JOBS ?=
SPARK_WARM_RUNS ?= 3
SPARK_SECONDS ?= 30
SHUFFLE_SEEDS ?= 36
FUZZ_TARGETS ?= $(shell build/fuzz/kryopp-fuzz 2>/dev/null)
FUZZ_SECONDS ?= 600

# CMake reads CXX only when it makes a new build tree.
configure = CXX="$$(scripts/find-compiler)" cmake -S . --log-level=WARNING -DKRYOPP_EXAMPLES=ON $(ccache) $(CMAKE_FLAGS)
ccache = -DCMAKE_CXX_COMPILER_LAUNCHER="$$(command -v ccache)"
compile = cmake --build $(1) --parallel $(JOBS)
run_tests = ctest --output-on-failure --no-tests=error --parallel $(JOBS)
sample = examples/sample
check_tree = build/check

MAKEFLAGS += --no-print-directory
# The targets share one build tree and one package manager.
.NOTPARALLEL:
.PHONY: test-run bench-run
.PHONY: python-tools wheel test-wheel test-pyspark
.PHONY: program check test-registrators test-shuffle test-arm test-includes test-parsers lint-tree sanitized-tree
.PHONY: all spark demo test test-optimised test-sanitized test-threads fuzz fuzz-build bench bench-program bench-spark bench-doctor bench-insight bench-build package lint format tables sample fixtures clean

all: install_flags = --no-sudo
all: program

program:
	@scripts/install-packages $(install_flags) build
	$(configure) -B build
	$(call compile,build) --target kryopp-cli kryopp-man-page

spark:
	@scripts/install-packages build jvm
	$(configure) -B build
	$(call compile,build) --target visits-worker
	scripts/jvm-build addon

demo: program
	$(call compile,build) --target kryopp-demo
	@echo
	@build/kryopp-demo $(sample)
	@printf '\nThe program needs no structs, only the jar. The first two records:\n\n'
	build/kryopp dump $(sample)/orders.bin --properties-file $(sample)/spark.conf \
	  --classpath $(sample)/orders.jar | sed -n 1,2p
	@printf '\nAnd one file of a real shuffle:\n\n'
	build/kryopp profile $(sample)/shuffle_0_0_0.data --classpath $(sample)/orders.jar \
	  --html build/profile.html
	@printf '\nThe same report with pictures is in build/profile.html.\n'

# So that a failing dump fails the demo.
demo: SHELL = bash
demo: .SHELLFLAGS = -o pipefail -c

# The tests labelled build run the compiler, and Amplification needs an optimised program.
check:
	@scripts/install-packages build test
	$(configure) -B $(check_tree) -DCMAKE_BUILD_TYPE=None -DKRYOPP_TESTS=ON
	$(call compile,$(check_tree)) --target kryopp-test-programs
	$(run_tests) --test-dir $(check_tree) --label-exclude '^(jvm|build)$$' --exclude-regex '^Amplification' --progress

test: test-optimised test-parsers

test-optimised: python-tools
	@scripts/install-packages build test jvm package redis
	$(configure) -B build -DKRYOPP_TESTS=ON -DKRYOPP_BENCH=OFF -DKRYOPP_PYTHON=ON
	$(call compile,build)
	$(run_tests) --test-dir build

test-run: program spark
	scripts/jvm-build 3.5
	scripts/jvm-build 4.1
	scripts/test-run $(CURDIR)/build/kryopp 4.1.4 local
	scripts/test-run $(CURDIR)/build/kryopp 4.1.4 cluster '!shell'
	for version in 3.3.4 3.4.4 3.5.5 4.0.5 4.2.1 4.3.0; do \
	  scripts/test-run $(CURDIR)/build/kryopp $$version quick release || exit; \
	done

sanitized-tree:
	@scripts/install-packages build test jvm
	$(configure) -B build/sanitize -DCMAKE_BUILD_TYPE=Debug -DKRYOPP_TESTS=ON -DKRYOPP_SANITIZE=ON -DKRYOPP_EXAMPLES=OFF

test-parsers: sanitized-tree
	$(call compile,build/sanitize) --target kryopp-fuzz
	$(run_tests) --test-dir build/sanitize --tests-regex '^Fuzz\.'

test-sanitized: sanitized-tree
	$(call compile,build/sanitize)
	$(run_tests) --test-dir build/sanitize --label-exclude '^build$$'

test-threads:
	@scripts/install-packages build test
	$(configure) -B build/threads -DCMAKE_BUILD_TYPE=Debug -DKRYOPP_TESTS=ON -DCMAKE_CXX_FLAGS='-fsanitize=thread'
	$(call compile,build/threads) --target kryopp-thread-tests
	build/threads/tests/limits/kryopp-thread-tests --gtest_repeat=5 --gtest_brief=1

test-registrators: program
	@scripts/install-packages jvm lint
	scripts/jvm-build addon
	scripts/jvm-build 3.5
	tests/registrators/compare build/kryopp

# Under qemu, posix_spawn cannot report a command that is missing, so two tests are left out.
test-arm:
	@scripts/install-packages build test arm
	scripts/unpack-arm-packages build/arm/packages
	$(configure) -B build/arm --toolchain cmake/arm64.cmake -DCMAKE_BUILD_TYPE=None -DKRYOPP_TESTS=ON
	$(call compile,build/arm) --target kryopp-cli kryopp-core-tests kryopp-program-tests
	$(run_tests) --test-dir build/arm --label-regex '^kryopp-(core|program)-tests$$' \
	  --exclude-regex 'RunCommand.(RefusesMistakes|KeepsTheEarlierReport)'

test-shuffle: program
	@scripts/install-packages jvm
	scripts/jvm-build addon
	scripts/jvm-build 4.1
	scripts/test-shuffle 4.1 build/kryopp $(SHUFFLE_SEEDS)
	for release in 3.5 4.0 4.2 4.3; do \
	  scripts/jvm-build $$release && scripts/test-shuffle $$release build/kryopp 12 --include-tag=quick || exit; \
	done
	for version in 3.4.4 3.5.5 4.0.5 4.1.4 4.2.1 4.3.0; do \
	  scripts/test-submit $$version 'local-cluster[1,1,1024]' || exit; \
	done

fuzz: fuzz-build
	for target in $(FUZZ_TARGETS); do \
	  build/fuzz/kryopp-fuzz --target=$$target --seeds-to=build/fuzz/corpus/$$target build/fuzz/corpus/$$target \
	    -max_total_time=$(FUZZ_SECONDS) -max_len=8000 -timeout=20 -malloc_limit_mb=300 \
	    -artifact_prefix=build/fuzz/$$target- || exit; \
	done

fuzz-build:
	@scripts/install-packages build clang
	CXX=clang++-19 cmake -S . -B build/fuzz --log-level=WARNING -DCMAKE_BUILD_TYPE=Debug -DKRYOPP_SANITIZE=ON \
	  -DKRYOPP_FUZZ=ON $(ccache) $(CMAKE_FLAGS)
	$(call compile,build/fuzz) --target kryopp-fuzz

package: program
	@scripts/install-packages jvm package
	scripts/jvm-build addon
	cpack --config build/CPackConfig.cmake

python-tools:
	@scripts/install-python-tools

wheel: python-tools
	@scripts/install-packages build jvm
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) scripts/build-wheel

test-pyspark: python-tools
	@scripts/install-packages build jvm
	$(configure) -B build -DKRYOPP_PYTHON=ON
	$(call compile,build) --target kryopp-cli kryopp-python
	scripts/test-pyspark build 4.1.4

test-wheel: wheel
	@scripts/install-packages root
	scripts/test-wheel

bench:
	@scripts/install-packages build bench jvm
	@$(MAKE) bench-build
	scripts/jvm-build 4.1
	build/kryopp-bench --jvm-run scripts/jvm-run --json build/bench.json --chart build/bench.svg

bench-spark:
	@scripts/install-packages build bench jvm
	$(configure) -B build -DKRYOPP_BENCH=ON
	$(call compile,build) --target kryopp-bench-worker
	scripts/jvm-build addon
	scripts/jvm-build 4.1
	scripts/jvm-run 4.1 -XX:+UseParallelGC kryopp.bench.SparkBench build/kryopp-bench-worker tests/data/app-2.13.jar \
	  build/bench-spark.json $(SPARK_WARM_RUNS) $(SPARK_SECONDS) $(SPARK_JOBS)

bench-program: program
	@scripts/install-packages bench jvm
	@$(MAKE) bench-build
	scripts/jvm-build 4.1
	scripts/bench-program

bench-doctor: program
	@scripts/install-packages bench
	scripts/bench-doctor build/kryopp

bench-insight:
	@scripts/install-packages jvm
	scripts/jvm-build addon
	scripts/jvm-build 4.1
	scripts/jvm-run 4.1 -Xms1g -Xmx1g kryopp.bench.InsightBench $(INSIGHT_ROUNDS)

bench-run: program spark
	scripts/jvm-build 4.1
	scripts/bench-run build/kryopp

bench-build:
	@scripts/install-packages build bench
	$(configure) -B build -DKRYOPP_BENCH=ON
	$(call compile,build) --target kryopp-bench kryopp-write-inputs kryopp-bench-worker

# clang-tidy needs every file's compile command, and the header that protoc writes.
lint: lint-tree
	scripts/lint $(JOBS)

test-includes: lint-tree
	scripts/parse-sources $(JOBS) src
	scripts/parse-sources $(JOBS) tests

lint-tree: python-tools
	@scripts/install-packages build test bench jvm lint
	$(configure) -B build/lint -DKRYOPP_TESTS=ON -DKRYOPP_BENCH=ON -DKRYOPP_PYTHON=ON -DKRYOPP_UNITY=OFF
	$(call compile,build/lint) --target kryopp-bench-messages

format: python-tools
	@scripts/install-packages jvm lint
	scripts/format

tables:
	@scripts/install-packages jvm
	scripts/generate-tables

sample:
	@scripts/install-packages jvm
	scripts/generate-sample

fixtures:
	@scripts/install-packages jvm
	scripts/generate-fixture-jars

clean:
	rm -rf build
