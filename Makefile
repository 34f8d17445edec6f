# Run these in a virtual environment, after `pip install .` (or `make install`, for development).

# Where the corpora are that `srlkit data fetch` cannot get; see docs/training.md.
TREEBANKS ?= data/treebanks
EWT       ?= $(TREEBANKS)/ud-ewt
PROPBANK  ?= $(TREEBANKS)/propbank-ewt
GUM       ?= $(TREEBANKS)/gum/dep
MASC      ?= $(TREEBANKS)/masc-ptb
LATVIAN   ?= $(TREEBANKS)/framenet-latvian

FRAMENET := data/framenet-1.7
PARTS    := train dev test
SELECT   := --scores data/featlet-scores
SYNTAX   := $(foreach part,$(PARTS),data/ewt/$(part).jsonl data/gum/$(part).jsonl) data/masc/test.jsonl

# These MASC files share text with FrameNet's dev and test documents, or are not openly licensed.
MASC_UNUSED := 110CYL067 110CYL068 110CYL069 110CYL072 112C-L013 20000410_nyt-NEW 20000415_apw_eng-NEW \
	Article247_66 ENRON-pearson-email-25jul02 IntroHongKong WhereToHongKong enron-thread-159550 \
	sw2025-ms98-a-trans.ascii-1-NEW wsj_*

# glibc otherwise hands each step's memory back to the system, and training pays to fault it in again.
KEEP_MEMORY := MALLOC_ARENA_MAX=1 MALLOC_TOP_PAD_=268435456 MALLOC_TRIM_THRESHOLD_=4000000000 \
	MALLOC_MMAP_THRESHOLD_=1000000000 GLIBC_TUNABLES=glibc.malloc.hugetlb=1

.PHONY: help install test lint sample framenet scores syntax-scores speed stand-in scaling ablations featlets \
	featlet-tables fine-tuning latvian model

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-15s %s\n", $$1, $$2 }' Makefile

install: ## Install for development, with every extra
	pip install -e ".[dev]"

test: ## Run the tests
	pytest

lint: ## Check style, types and the direction of imports
	ruff check .
	ruff format --check .
	mypy
	lint-imports

sample: ## Train feature-based models on the sample corpus, and score them
	srlkit train-wsd
	srlkit train-srl
	srlkit eval --confusion-matrix

framenet: $(FRAMENET)/train.parsed.jsonl ## Fetch FrameNet 1.7, train feature-based models, score them on dev
	srlkit train-wsd --config configs/framenet.toml
	srlkit train-srl --config configs/framenet.toml
	srlkit eval --config configs/framenet.toml

scores: $(FRAMENET)/test.jsonl $(FRAMENET)/test.natural.jsonl ## Score the bundled model on FrameNet 1.7 test
	srlkit eval $(FRAMENET)/test.jsonl --model bundled
	srlkit eval $(FRAMENET)/test.natural.jsonl --model bundled
	python benchmarks/intervals.py $<

syntax-scores: data/ewt/test.jsonl data/masc/test.jsonl ## Score its tags, dependencies and trees
	srlkit eval data/ewt/test.jsonl --model bundled
	srlkit eval data/masc/test.jsonl --model bundled

speed: $(FRAMENET)/test.natural.jsonl data/ewt/test.jsonl data/gum/train.jsonl ## Time every command
	python benchmarks/speed.py $^

stand-in: $(FRAMENET)/test.jsonl ## Time parse beside a cost stand-in for T5 parsers
	python benchmarks/stand_in.py $<

scaling: $(FRAMENET)/test.natural.jsonl ## Time parse on 20,000 and 200,000 sentences
	python benchmarks/scaling.py $<

featlets: data/framenet-1.5/train.parsed.jsonl data/propbank/train.parsed.jsonl ## Select the sets in configs/
	srlkit select-features data/framenet-1.5/train.parsed.jsonl $(SELECT) -o configs/framenet.featlets
	srlkit select-features data/propbank/train.parsed.jsonl $(SELECT) -o configs/propbank.featlets

featlet-tables: $(foreach part,$(PARTS),data/framenet-1.5/$(part).parsed.jsonl data/propbank/$(part).parsed.jsonl) ## Score them
	python benchmarks/featlets.py framenet data/framenet-1.5
	python benchmarks/featlets.py propbank data/propbank

fine-tuning: $(FRAMENET)/test.jsonl $(foreach part,$(PARTS),data/propbank/$(part).parsed.jsonl) ## Teach the bundled model new frames
	python benchmarks/fine_tuning.py data/propbank $(FRAMENET)/dev.jsonl

latvian: $(foreach part,$(PARTS),data/latvian/$(part).jsonl) ## Train and score both kinds of model on Latvian
	srlkit train-wsd data/latvian/train.jsonl --dev data/latvian/dev.jsonl -o models/latvian-classic
	srlkit train-srl data/latvian/train.jsonl --dev data/latvian/dev.jsonl -o models/latvian-classic
	srlkit eval data/latvian/test.jsonl --model models/latvian-classic --train data/latvian/train.jsonl
	$(KEEP_MEMORY) srlkit train-neural data/latvian/train.jsonl --dev data/latvian/dev.jsonl --epochs 3 \
		--encoder sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 -o models/latvian-neural
	srlkit eval data/latvian/test.jsonl --model models/latvian-neural --train data/latvian/train.jsonl

ablations: $(FRAMENET)/train.parsed.jsonl ## Compare candidates and the settings of train-srl on dev
	python benchmarks/ablations.py $< $(FRAMENET)/dev.jsonl

model: $(FRAMENET)/test.jsonl $(SYNTAX) data/ewt/trees.jsonl ## Rebuild the bundled model
	$(KEEP_MEMORY) srlkit train-neural --config configs/bundled.toml -o models/bundled
	cp models/bundled/*.onnx models/bundled/*.json srlkit/models/bundled/

$(FRAMENET)/test.jsonl:
	srlkit data fetch framenet_v17
	srlkit import --format framenet framenet_v17 -o $(FRAMENET)

$(FRAMENET)/train.parsed.jsonl: $(FRAMENET)/test.jsonl
	srlkit preprocess $(FRAMENET)/train.jsonl -o $@

$(FRAMENET)/test.natural.jsonl: $(FRAMENET)/test.jsonl
	python benchmarks/natural_text.py $< $@

data/ewt/trees.jsonl:
	srlkit import --format propbank $(PROPBANK)/train.conll -o $@

data/framenet-1.5/test.jsonl:
	srlkit data fetch framenet_v15
	srlkit import --format framenet framenet_v15 -o data/framenet-1.5

data/framenet-1.5/%.parsed.jsonl: data/framenet-1.5/test.jsonl
	srlkit preprocess data/framenet-1.5/$*.jsonl -o $@

data/propbank/%.parsed.jsonl:
	srlkit import --format propbank $(PROPBANK)/$*.conll | srlkit preprocess --force tags --force tree -o $@

data/latvian/%.jsonl:
	srlkit import $(LATVIAN)/$*.conllu.gz -o $@

data/ewt/%.jsonl:
	srlkit import --format conllu $(EWT)/en_ewt-ud-$*.conllu -o $@

data/gum/%.jsonl:
	srlkit import --format conllu $(GUM)/$* -o $@

data/masc/test.jsonl:
	find $(MASC) -name '*.mrg' $(foreach name,$(MASC_UNUSED),! -name '$(name).mrg') -print0 \
		| LC_ALL=C sort -z | xargs -0 srlkit import --format ptb -o data/masc/all.jsonl
	srlkit split data/masc/all.jsonl --ratios 90,5,5 -o data/masc
