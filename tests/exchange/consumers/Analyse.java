import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.ja.JapaneseTokenizer;
import org.apache.lucene.analysis.ja.dict.UserDictionary;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Loads a user dictionary or a synonym file, and prints the tokens of each line of its input. */
public class Analyse {
    static Analyzer analyzer(UserDictionary words, SynonymMap synonyms) {
        return new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                Tokenizer source = new JapaneseTokenizer(words, true, JapaneseTokenizer.Mode.NORMAL);
                return new TokenStreamComponents(
                        source, synonyms == null ? source : new SynonymGraphFilter(source, synonyms, false));
            }
        };
    }

    public static void main(String[] arguments) throws Exception {
        Reader file = Files.newBufferedReader(Path.of(arguments[1]), UTF_8);
        Analyzer analyzer;
        if (arguments[0].equals("dictionary")) {
            analyzer = analyzer(UserDictionary.open(file), null);
        } else {
            SolrSynonymParser parser = new SolrSynonymParser(true, true, analyzer(null, null));
            parser.parse(file);
            analyzer = analyzer(null, parser.build());
        }
        PrintStream out = new PrintStream(System.out, false, UTF_8);
        for (String line : new String(System.in.readAllBytes(), UTF_8).split("\n")) {
            StringJoiner tokens = new StringJoiner("\t");
            try (TokenStream stream = analyzer.tokenStream("text", line)) {
                CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
                stream.reset();
                while (stream.incrementToken()) {
                    tokens.add(term.toString());
                }
                stream.end();
            }
            out.println(tokens);
        }
        out.flush();
    }
}
