# The real systems that tests/exchange/test_consumers.py loads exports into. Source this file as root.
# spaCy stays out of the project's environment, and medspaCy, which needs an old NumPy, out of spaCy's.
consumers="${MEDRULES_CONSUMERS:-${TMPDIR:-/tmp}/medrules-consumers}"

consumer_environment() {
    local folder="$consumers/$1"
    shift
    [ -x "$folder/bin/pip" ] || python -m venv "$folder"
    # SudachiPy 0.6 cannot read later dictionaries.
    "$folder/bin/pip" install --quiet "sudachipy==0.6.11" "sudachidict-core<=20260723" "$@"
}

consumer_environment spacy "spacy>=3.8,<3.9" fugashi ipadic unidic-lite rdflib fhirclient
consumer_environment medspacy "medspacy==1.3.1" "numpy<2"
if ! dpkg -s liblucene8-java > /dev/null 2>&1 || ! command -v javac > /dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends liblucene8-java default-jdk-headless
fi

export MEDRULES_CONSUMERS_PYTHON="$consumers/spacy/bin/python"
export MEDRULES_MEDSPACY_PYTHON="$consumers/medspacy/bin/python"
MEDRULES_LUCENE_CLASSPATH="$(printf '%s:' /usr/share/java/lucene-{core,analyzers-common,analyzers-kuromoji}-8*.jar)"
export MEDRULES_LUCENE_CLASSPATH
