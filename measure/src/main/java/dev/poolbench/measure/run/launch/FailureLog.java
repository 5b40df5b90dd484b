package dev.poolbench.measure.run.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Failures as a jar's output names them. JMH itself exits with 0, and even reports the iterations
 * before the one that threw.
 */
public final class FailureLog {
  private static final Pattern OURS =
      Pattern.compile("FAILED (\\S+) threads=(\\d{1,9})((?: \\w+=\\S+)*): (.*)");
  private static final Pattern JMHS =
      Pattern.compile("<(failure|forked VM failed|binary link had failed|failed to invoke)[^>]*>");
  private static final String BENCHMARK = "# Benchmark: ";
  private static final String PARAMETERS = "# Parameters: (";

  private FailureLog() {}

  /** The line for a failure, which a gate that runs this jar reads back. */
  public static String line(Selection rows, String cause) {
    return "FAILED " + rows + ": " + cause;
  }

  /** The parts of the selection that failed, each with its first cause. */
  static Map<Selection, String> read(Selection whole, Path log) throws IOException {
    Map<Selection, String> ours = new LinkedHashMap<>();
    Map<Selection, String> jmhs = new LinkedHashMap<>();
    RowKey running = whole.pattern();
    boolean causeFollows = false;
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Matcher own = OURS.matcher(line);
        Matcher failure = JMHS.matcher(line);
        if (own.matches()) {
          RowKey key = RowKey.of(own.group(1), Integer.parseInt(own.group(2)));
          ours.put(whole.side().select(with(key, own.group(3).split(" ", -1))), own.group(4));
        } else if (line.startsWith(BENCHMARK)) {
          running = RowKey.of(line.substring(BENCHMARK.length()).strip(), 0);
        } else if (line.startsWith(PARAMETERS) && line.endsWith(")")) {
          running =
              with(
                  running,
                  line.substring(PARAMETERS.length(), line.length() - 1)
                      .split(", (?=\\w+ = )", -1));
        } else if (failure.find()) {
          causeFollows = failure.group().equals("<failure>");
          if (!causeFollows) {
            jmhs.putIfAbsent(whole.side().select(running), failure.group().replaceAll("[<>]", ""));
          }
        } else if (causeFollows && !line.isBlank()) {
          causeFollows = false;
          jmhs.putIfAbsent(whole.side().select(running), line.strip());
        }
      }
    }
    // With a profiler, our jar prints both.
    return ours.isEmpty() ? jmhs : ours;
  }

  private static RowKey with(RowKey key, String[] settings) {
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      if (parts.length == 2 && !parts[1].isBlank()) {
        key = key.with(parts[0].strip(), parts[1].strip());
      }
    }
    return key;
  }
}
