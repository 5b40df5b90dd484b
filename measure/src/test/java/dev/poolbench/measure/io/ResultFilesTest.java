package dev.poolbench.measure.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Run;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ResultFilesTest {
  private static final String HEADER =
      "\"Benchmark\",\"Mode\",\"Threads\",\"Samples\",\"Score\",\"Score Error (99.9%)\",\"Unit\",\"Param: size\"\n";
  private static final String CSV =
      HEADER
          + """
      "a.B.m","thrpt",1,15,1441.250000,12.500000,"ops/s",10
      "a.B.m:gc.count","thrpt",1,15,3.000000,NaN,"counts",10
      "a.B.n","avgt",4,15,1.441000,0.125000,"ms/op",
      """;
  private static final String JSON =
      """
      [{"benchmark": "a.B.m", "mode": "sample", "threads": 2, "params": {"size": "10"},
        "primaryMetric": {"score": 3, "scoreError": "NaN", "scoreUnit": "ms/op",
          "rawDataHistogram": [[[[1, 3]], [[5, 1]]], [[[4, 4]]]]},
        "secondaryMetrics": {"m·p0.99": {"score": 5, "scoreUnit": "ms/op", "rawData": [[5], [4]]}}}]
      """;

  @TempDir Path folder;

  private Run read(String text) throws IOException {
    return ResultFiles.read(Files.writeString(folder.resolve("r.csv"), text));
  }

  static Stream<String> resaved() {
    String semicolons = CSV.replace(',', ';');
    String decimalCommas = semicolons.replaceAll("(\\d)\\.(\\d)", "$1,$2");
    return Stream.of(
        "\ufeff" + CSV,
        CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        semicolons,
        decimalCommas,
        CSV.replace(',', '\t'),
        CSV.replace("\"", ""),
        CSV.replace(",", " , ").replace("\"", ""),
        "My \"results, December\n\n" + CSV,
        "sep=;\n" + semicolons,
        CSV.replace("\n", "\n,,,,,,,\n\n"),
        CSV.replace("\n", ",,\n"),
        CSV.replace(HEADER, HEADER.toUpperCase(Locale.ROOT)),
        CSV.replace(HEADER, HEADER.toLowerCase(Locale.ROOT)),
        CSV.replace("size", "Size"),
        CSV.replaceAll("(\\d+)\\.(\\d{6})", "\"$1,$2\""),
        decimalCommas.replace("1,441000", "1,441"),
        decimalCommas.replace("1441,", "1.441,"),
        CSV.replace("1441.250000", "\"1,441.25\""),
        CSV.replace(":gc", ":·gc"),
        CSV.replace("1441.250000", "١٤٤١٫٢٥"));
  }

  @ParameterizedTest
  @MethodSource("resaved")
  void csv_asPeopleSaveIt_readsAlike(String text) throws IOException {
    assertThat(read(text).rows()).isEqualTo(read(CSV).rows()).hasSize(3);
    assertThat(read(text).primary()).extracting(Row::score).containsExactly(1441.25, 1.441);
  }

  @Test
  void spreadsheetsUnicodeText_readsAlike() throws IOException {
    Path file =
        Files.writeString(folder.resolve("r.txt"), CSV.replace(',', '\t'), StandardCharsets.UTF_16);

    assertThat(ResultFiles.read(file).rows()).isEqualTo(read(CSV).rows());
  }

  @Test
  void json_givesForks_andTodaysNames() throws IOException {
    Run run = read("\ufeff" + JSON.replace("\n", "\r\n").replace("sample", " Sample"));
    Row row = run.primary().get(0);

    assertThat(row.key().mode()).isEqualTo("sample");
    assertThat(row.values()).containsExactly(2.0, 4.0);
    assertThat(run.secondary(row.key(), "p0.99").orElseThrow().key().metric()).isEqualTo("p0.99");
  }

  static Stream<Arguments> bad() {
    return Stream.of(
        Arguments.of(" \n", "empty"),
        Arguments.of(HEADER, "no results"),
        Arguments.of("[]", "no results"),
        Arguments.of("name,age\nAl,3\n", "line 1: not a JMH result"),
        Arguments.of("{\"a\": 1}", "not JMH's JSON"),
        Arguments.of("[{\"a\": 1}]", "no primaryMetric"),
        Arguments.of(JSON.substring(0, 150), "truncated"),
        Arguments.of(JSON + JSON, "more follows"),
        Arguments.of(CSV.substring(0, CSV.length() - 20), "line 4: 5 cells"),
        Arguments.of(CSV.substring(0, CSV.length() - 5), "line 4: a quoted cell"),
        Arguments.of(CSV + CSV.substring(HEADER.length()), "line 5: a second row for B.m"),
        Arguments.of(CSV.replace("1441.250000", "\"1,441\""), "line 2: '1,441' is ambiguous"),
        Arguments.of(CSV.replace("1441.250000", "1441,25"), "line 2: 9 cells"),
        Arguments.of(CSV.replace("1441.250000", "fast"), "'fast' is not a number"),
        Arguments.of(CSV.replace("1441.250000", "-1"), "the score is -1"),
        Arguments.of(CSV.replace("\"", "").replace("99.9", "99,9"), "commas both"),
        Arguments.of(
            HEADER.replace(',', ';') + "a.B.m;thrpt;1;15;1.441;12;ops/s;10",
            "'1.441' is ambiguous"),
        Arguments.of(CSV.replace("ops/s", "ops/"), "not a unit"));
  }

  @ParameterizedTest
  @MethodSource("bad")
  void badInput_namesFilePlaceAndCause(String text, String cause) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("r.csv", cause);
  }

  @Test
  void oversizedFile_isRefusedUnread() throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve("big.csv").toFile(), "rw")) {
      sparse.setLength(257L << 20);
    }

    assertThatThrownBy(() -> ResultFiles.read(folder)).hasMessageContaining("limit of 256 MB");
  }

  @Test
  void folder_mergesShards_poolsRepeats_andReadsOneFormatOfEach() throws IOException {
    Files.writeString(folder.resolve("first.csv"), CSV);
    Files.writeString(
        folder.resolve("second.csv"), CSV.replace("1441.250000,12.500000,\"ops/s\"", "2,1,ops/ms"));
    Files.writeString(Files.createDirectory(folder.resolve("shard")).resolve("results.json"), JSON);
    Files.writeString(folder.resolve("shard/results.csv"), "never read");

    assertThat(ResultFiles.read(folder).primary())
        .extracting(row -> DoubleStream.of(row.values()).boxed().toList())
        .containsExactly(List.of(1441.25, 2000.0), List.of(1.441, 1.441), List.of(2.0, 4.0));
  }
}
