package dev.poolbench.sizer.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.measure.model.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTraceTest {
  @TempDir Path folder;

  /** A tilde ends a line. */
  private Trace read(String text) throws IOException {
    return Traces.read(Files.writeString(folder.resolve("t.csv"), text.replace("~", "\n")), null);
  }

  private static List<String> millis(Trace trace) {
    return IntStream.range(0, trace.size())
        .mapToObj(
            row ->
                Math.round(trace.arrival(row) / 1e4) / 100.0
                    + "+"
                    + Math.round(trace.duration(row) / 1e4) / 100.0)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "arrival_ms,duration_ms~0,2.5~250,1200~1500,40",
        "arrival,duration~1.5 s,40ms~0,2500 µs~250ms,1.2s",
        "\ufeffArrival (s);DURATION [ms]\r~0;2,5\r~;\r~0,25;1.200,0\r~1,5;40\r~",
        "Export: arrival and duration~~id\tarrivalMillis\tdurationMicros~7\t10\t2500~8\t260\t1200000~9\t1510\t40000",
        "sep=;~durations in seconds;arrivals_ms~0,0025;0~1,2;250~0,04;1500",
        "arrival,duration_ms,~0ms,2.5,~# a remark~arrival,duration_ms,~250ms,\"1,200.0\",~1500ms,40,",
        "timeStamp,elapsed_ms,db_duration_ms,cpu %~1767225600000,2.5,1,9~1767225600250,1200,1,9~1767225601500,40,1,9",
        "arrival,duration~1767225600.5,PT0.0025S~1767225600.75,PT1.2S~1767225602,PT0.04S",
        "arrival,duration~2026-02-28T23:59:59.5Z,0:00:00.0025~2026-03-01T00:59:59.75+01:00,0:00:01.2~2026-03-01T00:00:01Z,0:00:00.04",
        "arrival;duration ms~28.02.2026 23:59:59,500;2,5~28.02.2026 23:59:59,750;1200~01.03.2026 00:00:01;40",
        "arrival,duration ms~3/4/2026 11:59:59.5 AM,2.5~3/4/2026 11:59:59.75 AM,1200~3/4/2026 12:00:01 PM,40",
        "arrival,duration ms~4/Mar/2026:10:00:00 +0000,2.5~4/Mar/2026:10:00:00.25 +0000,1200~4/Mar/2026:10:00:01.5 +0000,40",
        "arrival,duration ms~2016-12-31T23:59:59.75Z,2.5~2016-12-31T23:59:60Z,1200~2017-01-01T00:00:01.2500000001Z,40",
        "arrival,duration ms~3/4/2026 0:30 am,2.5~3/4/2026 12:30:00:25 AM,1200~3/4/2026 0:30:01.5AM,40",
        "arrival,cpu duration ms,duration ms~09:59:59.5,1,2.5~09:59:59.75,1,1200~10:00:01,1,40"
      })
  void fileAsPeopleSaveIt_givesTheSameTasks(String text) throws IOException {
    assertThat(millis(read(text))).containsExactly("0.0+2.5", "250.0+1200.0", "1500.0+40.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ' ' | columns arrival and duration
      interarrival_ms,duration_ms~1,2~3,4 | columns arrival and duration
      start,end~1,2 | columns arrival and duration
      arrival_ms,duration_ms | at least two tasks
      arrival_ms,duration~0,5~1,5 | line 2: '5' has no unit
      arrival,duration_ms~0,5~17,5 | line 3: '17' has no unit
      title~~arrival_ms,duration_ms~0,5~~1,5 parsecs | line 6: '5 parsecs' is not a time
      arrival_ms,duration_ms~0,5~1,-5 | negative
      arrival_ms,duration_ms~0,5~,5 | line 3: the arrival is missing
      arrival_ms,duration_ms~0,5~1 | too few cells
      arrival_ms,duration_ms~0,2,5~1,2,5 | commas mark decimals
      arrival_ms;duration_ms~0;1,200~1;7 | ambiguous
      arrival_ms,duration_ms,duration_us~0,5,5000~1,5,5000 | could mean the same
      arrival_ms,duration_ms~7,5~7,5 | at the same time
      arrival_ms,duration_ms~0,5~1767225600000,5 | span more than
      arrival_ms,duration_ms~0,5~1,"5 | below the header
      arrival,duration_ms~23:59:59,5~00:00:01,5 | pass midnight
      arrival,duration_ms~01/02/2026 23:59,5~02/02/2026 00:01,5 | the day or the month
      arrival,duration_ms~2026-02-01 10:00Z,5~2026-02-01 10:01,5 | time zone
      arrival,duration_ms~2026-02-01 10:00,5~2026-02-30 10:01,5 | is not a date
      arrival,duration_ms~2026-02-01 10:00,5~2026-02-01 24:00,5 | no such hour
      arrival,duration_ms~2026-02-01 10:00 AM,5~2026-02-01 13:00 PM,5 | no such hour
      arrival,duration_ms~2026-02-01 10:00Z,5~2026-02-01 10:01+25:00,5 | is no time zone
      arrival,duration_ms~2026-02-01 10:00,5~Total,5 | line 3: 'Total'
      """)
  void fileThatCouldBeMisread_saysWhy(String text, String cause) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("t.csv", cause);
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "10, 16"})
  void waitForACore_isLeftOut_butOnlyOfTasksThatCompute(int alone, int expected)
      throws IOException {
    StringBuilder pairs = new StringBuilder("arrival_ms,duration_ms,cpu_ms~");
    for (int start = 0; start < 10_000; start += 50) {
      pairs.append("%d,%d,2~%d,%d,2~".formatted(start, alone, start + 1, alone + 6));
    }

    assertThat(read(pairs.toString()).duration(1)).isEqualTo(expected * 1_000_000L);
  }

  @Test
  void cpuAndKind_followTheirRows_andATaskThatNeverRanIsLikeItsKind() throws IOException {
    Trace trace = read("kind,cpu_ms,arrival_ms,duration_ms~slow,9,30,8~quick,,10,2~slow,,20,");

    assertThat(millis(trace)).containsExactly("0.0+2.0", "10.0+8.0", "20.0+8.0");
    assertThat(trace.hasCpu(0)).isFalse();
    assertThat(trace.cpu(2)).isEqualTo(8_000_000);
    assertThat(trace.kindNames().get(trace.kind(0))).isEqualTo("quick");
    assertThat(trace.notes()).singleElement().asString().startsWith("1 of the 3 tasks did not run");
  }
}
