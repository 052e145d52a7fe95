# PySpark and Java for the cluster test, and what the Parquet tests and the pandas recipe need.
pip install --quiet pyspark pyarrow pandas
if ! command -v java > /dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends openjdk-17-jre-headless
fi
