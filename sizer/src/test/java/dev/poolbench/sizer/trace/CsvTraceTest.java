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
        "end_timestamp,duration_ms~1767225600002.5,2.5~1767225601450,1200~1767225601540,40",
        "Finished at,duration~10:00:00.0025,2.5ms~10:00:01.45,1.2s~10:00:01.54,40ms",
        "arrival_ms,duration_ms,remark~0,2.5,\"two~lines\"~250,1200,~1500,40,",
        "METRIC_NAME;TIMESTAMP;METRIC_VALUE~http_req_duration;1767225600002,5;2,5~vus;1767225601000;7~http_req_duration;1767225601450;1200~http_req_duration;1767225601540;40",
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
      interarrival_ms,duration_ms~1,2~3,4 | line 1: the header has no column arrival
      start,end~1,2 | line 1: the header has no column duration
      arrival_ms,duration_ms,kind~0,5,a~1,5,"b~2,5,c~3,5,d"~4,5,e | line 3: a quote opens here and closes on line 5
      arrival_ms,duration_ms,url~0,5,a~1,5,"b~2,5,c"~4,5,e | line 3: a quote opens here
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
  void taskThatHung_isNotTakenForOneThatWaitedForACore() throws IOException {
    StringBuilder rows = new StringBuilder("arrival_ms,duration_ms,cpu_ms~");
    IntStream.range(0, 2000).forEach(task -> rows.append(10 * task).append(",2,2~"));

    assertThat(read(rows + "5001,9000,2").duration(501)).isGreaterThan(8_000_000_000L);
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

  @Test
  void jmetersFile_countsNoSubSampleAndNoTransaction() throws IOException {
    Trace trace =
        read(
            """
            timeStamp,elapsed,label,responseMessage,threadName,Latency
            1767225600000,95,Login,OK,A,30
            1767225600000,30,Login-0,Found,A,30
            1767225600010,41,Search,OK,B,39
            1767225600031,64,Login-1,OK,A,62
            1767225600100,20,Login-2,OK,A,20
            1767225600000,120,Visit,"Number of samples in transaction : 2, number of failing samples : 0",A,0
            """);

    assertThat(millis(trace)).containsExactly("0.0+95.0", "10.0+41.0", "100.0+20.0");
    assertThat(trace.kindNames()).containsExactly("Login", "Search", "Login-2");
  }

  @Test
  void k6sWholeSeconds_areSpreadOverTheirSecond_andOnlyDurationsCount() throws IOException {
    StringBuilder rows = new StringBuilder("metric_name,timestamp,metric_value,check,name~");
    for (int task = 0; task < 2000; task++) {
      long second = 1767225600L + task / 200;
      rows.append("http_reqs,%d,1.000000,,x~".formatted(second));
      rows.append("http_req_duration,%d,41.250000,,/item/%d~".formatted(second, task));
    }

    Trace trace = read(rows.toString());

    assertThat(trace.size()).isEqualTo(2000);
    assertThat(trace.duration(0)).isEqualTo(41_250_000);
    assertThat(
            IntStream.range(1, 2000).mapToLong(row -> trace.arrival(row) - trace.arrival(row - 1)))
        .allMatch(gap -> gap < 100_000_000);
    assertThat(trace.notes()).anyMatch(note -> note.contains("whole seconds"));
  }

  @Test
  void timestamp_isTheStart_andTheNoteSaysSo() throws IOException {
    assertThat(read("timestamp_ms,duration_ms~0,50~10,5").notes())
        .singleElement()
        .asString()
        .contains("for the start", "end_timestamp");
  }

  @ParameterizedTest
  @ValueSource(ints = {600, 86_400})
  void oneRowThatOutlastsTheTrace_holdsOneWorker_andIsNamed(int seconds) throws IOException {
    StringBuilder rows = new StringBuilder("arrival_ms,duration,kind~");
    IntStream.range(0, 2000).forEach(task -> rows.append(5 * task).append(",2ms,quick~"));

    Trace trace = read(rows + "3000," + seconds + "s,export");

    double busy =
        IntStream.range(0, trace.size()).mapToDouble(trace::duration).sum() / trace.span();
    assertThat(busy).isBetween(1.39, 1.41);
    assertThat(trace.notes())
        .singleElement()
        .asString()
        .contains("export", "3.0 s", seconds + " s");
  }

  @ParameterizedTest
  @CsvSource({"5, 0, 1200", "30, 0, 900", "5, 30, 900"})
  void recordingsStart_isLeftOut_onlyIfItWasSlowOrStalled(int firstMillis, int stalled, int kept)
      throws IOException {
    StringBuilder rows = new StringBuilder("arrival_ms,duration_ms~");
    for (int task = 0; task < 1200; task++) {
      int arrival = 10 * (task > 50 && task < 50 + stalled ? 50 + stalled : task);
      rows.append(arrival).append(',').append(task < 100 ? firstMillis : 5).append('~');
    }

    Trace trace = RecordingStart.leftOutIfDisturbed(read(rows.toString()));

    assertThat(trace.size()).isEqualTo(kept);
    assertThat(trace.unsettledNanos()).isEqualTo(kept == 1200 ? 3_000_000_000L : 0);
  }
}
