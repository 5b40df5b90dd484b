package dev.poolbench.measure.io;

import static dev.poolbench.measure.compare.Verdict.INCONCLUSIVE;
import static dev.poolbench.measure.compare.Verdict.MISSING;
import static dev.poolbench.measure.compare.Verdict.NEW;
import static dev.poolbench.measure.compare.Verdict.SAME;
import static dev.poolbench.measure.compare.Verdict.SLOWER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Comparison;
import dev.poolbench.measure.compare.Tolerances;
import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Results that have been through a console, a spreadsheet or R are judged as the originals are. */
class SavedResultsTest {
  private static final String HEADER =
      "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit";
  private static final String CLEAN =
      HEADER
          + """
      ,Param: size
      org.shop.Cart.total,avgt,4,25,2.500000,0.030000,us/op,20
      org.shop.Cart.total,avgt,4,25,250.000000,3.000000,us/op,2000
      """;
  private static final String TABLE =
      """
      Benchmark                      (size)  Mode  Cnt    Score   Error  Units
      Cart.total                         20  avgt   25    2.500 ± 0.030  us/op
      Cart.total:gc.alloc.rate.norm      20  avgt   25   ≈ 10⁻⁴           B/op
      Cart.total:stack                   20  avgt           NaN            ---
      Cart.total                       2000  avgt   25  250.000 ± 3.000  us/op
      Cart.total:gc.count              2000  avgt   25      ≈ 0         counts
      """;

  @TempDir Path folder;

  private Run read(String text) throws IOException {
    return ResultFiles.read(Files.writeString(folder.resolve("saved.txt"), text));
  }

  private List<Change> compare(String base, String candidate) throws IOException {
    return Comparison.of(read(base), read(candidate), Tolerances.of(0.1), null);
  }

  private List<Verdict> verdicts(String base, String candidate) throws IOException {
    return compare(base, candidate).stream().map(Change::verdict).toList();
  }

  static Stream<String> resaved() {
    return Stream.of(
        """
        "","Benchmark","Mode","Threads","Samples","Score","Score.Error..99.9..","Unit","Param..size","Param..other"
        "1","org.shop.Cart.total","avgt",4,25,2.5,0.03,"us/op",20,NA
        "2","org.shop.Cart.total","avgt",4,25,250,3,"us/op",2000,NA
        """,
        CLEAN
            .replace("Param: size", "param_size")
            .replace("Score Error (99.9%)", "score_error_99_9"),
        CLEAN.replace("0\n", "0.0\n").replace("avgt", "\" avgt\u00a0\""),
        CLEAN.replace(",2000", ",2.00E+03"),
        CLEAN.replace(",2000", ",\"2,000\""),
        CLEAN.replace("0\n", "0.00\n").replace(',', ';').replaceAll("(\\d)\\.(\\d)", "$1,$2"),
        CLEAN.replace(",2000", ",2 000"),
        HEADER.replace(',', ';')
            + """
            ;Param: size
            org.shop.Cart.total;avgt;4;25;2,5;0,03;us/op;20
            org.shop.Cart.total;avgt;4;25;250;3;us/op;2.000
            org.shop.Cart.total:alloc;avgt;4;25;1.234,5;3;B/op;2.000
            """,
        CLEAN.replace("size\n", "size,Param: other\n").replace("0\n", "0,NA\n"),
        TABLE,
        "[ 9.99s] " + TABLE.replace("\n", "\n[10.00s] "),
        "[12:00:01]" + TABLE.replace("\n", "\n[12:00:02]"),
        TABLE.replace("Cart", "o.s.Cart"),
        TABLE.replaceAll("(\\d)\\.(\\d)", "$1,$2"),
        TABLE.replaceAll(" +", " "),
        TABLE.replaceAll("  +", "\t"),
        TABLE.replace("\n", "\r\n\r\n"),
        TABLE.replaceAll("[^\\p{ASCII}]", "?"),
        ("# Benchmark: org.shop.Cart.total\nIteration 1: 9.000 us/op\n\n"
                + TABLE
                + "\nBUILD SUCCESSFUL\n")
            .replaceAll("(?m)^", "[\u001b[0minfo\u001b[0m] "),
        TABLE.replaceAll("(?m)^", "2031-01-02T03:04:05.678Z [java] "));
  }

  @ParameterizedTest
  @MethodSource("resaved")
  void resavedFile_matchesTheOriginal_onEitherSide(String text) throws IOException {
    for (List<Change> changes :
        List.of(compare(CLEAN, text), compare(text, CLEAN), compare(text, text))) {
      assertThat(changes)
          .extracting(
              change -> change.verdict() + " " + change.basis() + " " + change.row().score())
          .containsExactly("SAME score-error 2.5", "SAME score-error 250.0");
    }
  }

  @Test
  void otherValuesAndPackages_stayApart() throws IOException {
    String oneRow = HEADER + ",Param..size\na.B.m,avgt,1,25,1.5,0.01,us/op,";
    String json =
        """
        [{"benchmark": "a.B.m", "mode": "avgt", "params": {"version": "1.1"},
          "primaryMetric": {"score": 3, "scoreUnit": "ms/op", "rawData": [[3]]}}]
        """;

    assertThat(verdicts(oneRow + "20", oneRow + "2000")).containsExactly(MISSING, NEW);
    assertThat(verdicts(json, json.replace("1.1", "1.10"))).containsExactly(MISSING, NEW);
    assertThat(verdicts(CLEAN, TABLE.replace("Cart", "o.x.Cart"))).containsOnly(MISSING, NEW);
  }

  @Test
  void tableRowThatCouldBeEitherOfTwo_isRefused() {
    String twoThreadCounts = CLEAN + "org.shop.Cart.total,avgt,8,25,9.0,0.1,us/op,20\n";

    assertThatThrownBy(() -> compare(twoThreadCounts, TABLE))
        .hasMessageContainingAll("threads=4", "threads=8");
    assertThatThrownBy(() -> compare(TABLE, twoThreadCounts))
        .hasMessageContainingAll("threads=4", "threads=8");
  }

  @Test
  void table_givesAbsentAndSpacedParameters_andSingleScores() throws IOException {
    Run run =
        read(
            """
        Benchmark  (name)  (size)   Mode  Cnt  Score   Error  Units
        Cart.add   a b ss     N/A  thrpt       7.125          ops/s
        Cart.drop     N/A       3     ss    2  0.250           s/op
        """);

    assertThat(run.primary())
        .extracting(
            row -> row.key() + " " + row.key().mode() + " " + row.score() + " " + row.error())
        .containsExactly("Cart.add name=a b ss thrpt 7.125 NaN", "Cart.drop size=3 ss 0.25 NaN");
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 22, 40})
  void truncatedTable_isRefused(int cut) {
    String table = TABLE.substring(0, TABLE.indexOf("Cart.total:gc.count") - cut);

    assertThatThrownBy(() -> read(table)).hasMessageContaining("line 5");
    assertThatThrownBy(() -> read(table + "\n\n")).hasMessageContaining("line 5");
  }

  @Test
  void folder_fallsBackOnTextFiles_onlyIfItHasNoOthers() throws IOException {
    Files.writeString(folder.resolve("results.txt"), TABLE);
    assertThat(ResultFiles.read(folder).primary()).hasSize(2);

    Files.writeString(folder.resolve("notes.txt"), "no results here");
    Files.writeString(folder.resolve("run.csv"), CLEAN);
    assertThat(ResultFiles.read(folder).primary()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "0.000002, 0.000002, 0.000000, INCONCLUSIVE",
    "0.000002, 0.000003, 0.000000, INCONCLUSIVE",
    "0.000002, 0.000003, NaN, INCONCLUSIVE",
    "2.00E-06, 2e-06, 0, INCONCLUSIVE",
    "0.000001, 0.000000, 0.000000, INCONCLUSIVE",
    "0.000000, 0.000000, 0.000000, INCONCLUSIVE",
    "0.000002, 0.000009, 0.000000, SLOWER",
    "0.000000, 0.000009, 0.000000, SLOWER",
    "0.000900, 0.000900, 0.000000, SAME"
  })
  void droppedDigits_countAsError(String base, String candidate, String error, Verdict expected)
      throws IOException {
    UnaryOperator<String> file =
        score -> HEADER + "\na.B.m,avgt,1,15," + score + "," + error + ",s/op";

    assertThat(verdicts(file.apply(base), file.apply(candidate))).containsExactly(expected);
  }

  @Test
  void droppedDigits_countInATableToo() throws IOException {
    String table =
        TABLE.replace("2.500 ± 0.030", "0.002 ± 0.001").replace("250.000 ± 3.000", "≈ 10⁻⁵");

    assertThat(verdicts(table, table)).containsExactly(INCONCLUSIVE, INCONCLUSIVE);
  }

  @ParameterizedTest
  @ValueSource(strings = {",", "."})
  void thousands_areKnownByTheirNeighbours_andAZeroSpoilsOnlyItsRow(String mark)
      throws IOException {
    String text =
        HEADER
            + """

        a.B.small,thrpt,1,"1_200","3_400_000","27_000",ops/s
        a.B.large,thrpt,1,20,"45_678",310,ops/s
        a.B.huge,avgt,1,20,0,0,s/op
        """
                .replace("_", mark);

    assertThat(read(text).primary())
        .extracting(row -> row.score() + " " + row.error() + " " + row.iterations())
        .containsExactly("3400000.0 27000.0 1200", "45678.0 310.0 20", "0.0 0.0 20");
    assertThat(verdicts(text, text)).containsExactly(SAME, SAME, INCONCLUSIVE);
    assertThat(verdicts(text, text.replace("45" + mark + "678", "0")))
        .containsExactly(SAME, SLOWER, INCONCLUSIVE);
  }

  @Test
  void groupWithAMethodOfItsOwnName_keepsBothPercentiles() throws IOException {
    Run run =
        read(
            HEADER
                + """

        a.B.swap,sample,2,900,5.0,0.1,us/op
        a.B.swap:p0.99,sample,2,1,9.0,NaN,us/op
        a.B.swap:swap,sample,2,450,4.0,0.1,us/op
        a.B.swap:swap:p0.99,sample,2,1,7.0,NaN,us/op
        """);

    assertThat(run.rows().values())
        .extracting(row -> row.key().metric() + "=" + row.score())
        .containsExactly("=5.0", "p0.99=9.0", "swap=4.0", "swap:p0.99=7.0");
  }
}
