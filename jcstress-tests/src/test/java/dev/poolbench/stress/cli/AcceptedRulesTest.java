package dev.poolbench.stress.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.poolbench.stress.run.CheckFinding;
import dev.poolbench.stress.run.CheckFinding.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AcceptedRulesTest {
  private static final List<String> KNOWN = List.of("order_isFifo", "LastFreeSlot", "other");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "order_isFifo\nLastFreeSlot\n",
        "\uFEFForder_isFifo\r\nLastFreeSlot",
        "order_isFifo\rLastFreeSlot\r",
        "# Known differences\n\n  ORDER_ISFIFO\t# not other\n\nlastfreeslot // on purpose\n#other",
        "\"order_isFifo\";\nLastFreeSlot\u00a0,\norder_isFifo"
      })
  void namesAsPeopleTypeThem_areRead(String text) throws IOException {
    assertThat(read(text.getBytes(UTF_8))).containsOnly("order_isFifo", "LastFreeSlot");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
  void otherEncodings_areRead(String encoding) throws IOException {
    assertThat(read("# für uns\r\nother\r\n".getBytes(encoding))).containsOnly("other");
  }

  @Test
  void emptyFile_acceptsNothing() throws IOException {
    assertThat(read(new byte[0])).isEmpty();
  }

  @Test
  void unknownName_isRefusedWithItsLine() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("other\n\norder_isLifo".getBytes(UTF_8)))
        .withMessageContainingAll("line 3", "'order_isLifo'");
  }

  @Test
  void hugeFile_isRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(new byte[2 << 20]))
        .withMessageContaining("limit");
  }

  @Test
  void onlyAFinishedViolation_isAccepted() {
    AcceptedRules accepted = new AcceptedRules(Set.of("broken", "dead", "mended"));
    List<CheckFinding> findings =
        List.of(
                new CheckFinding("broken", Verdict.VIOLATION, "", ""),
                new CheckFinding("dead", Verdict.VIOLATION, "", "", /* finished= */ false),
                new CheckFinding("mended", Verdict.PASS, "", ""),
                new CheckFinding("unlisted", Verdict.VIOLATION, "", ""))
            .stream()
            .map(accepted::apply)
            .toList();

    assertThat(findings)
        .extracting(CheckFinding::verdict)
        .containsExactly(Verdict.ACCEPTED, Verdict.VIOLATION, Verdict.PASS, Verdict.VIOLATION);
    assertThat(accepted.remarks(findings))
        .satisfiesExactly(
            remark -> assertThat(remark).contains("dead", "did not run to its end"),
            remark -> assertThat(remark).contains("mended", "passed"));
  }

  private Set<String> read(byte[] bytes) throws IOException {
    return AcceptedRules.read(Files.write(folder.resolve("known.txt"), bytes), KNOWN).names();
  }
}
