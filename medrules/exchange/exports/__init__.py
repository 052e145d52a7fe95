"""The systems that lexicons can be exported to."""

# The module and the function that turns an Export into the bytes of the file.
EXPORTERS = {
    "mecab-unidic": ("mecab", "unidic"),
    "mecab-ipadic": ("mecab", "ipadic"),
    "sudachi": ("sudachi", "write"),
    "spacy": ("spacy_ruler", "write"),
    "medspacy": ("medspacy_rules", "write"),
    "kuromoji": ("lucene", "kuromoji"),
    "solr-synonyms": ("lucene", "synonyms"),
    "fhir": ("fhir", "write"),
    "skos": ("skos", "write"),
    "csv": ("tables", "as_csv"),
    "xlsx": ("tables", "as_xlsx"),
    "json": ("tables", "as_json"),
    "ime": ("ime", "microsoft"),
    "ime-google": ("ime", "google"),
}
