package dev.poolbench.measure.run.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A command line for a JMH jar, edited as text. It cannot be parsed, since a jar's main class may
 * have flags of its own.
 */
public record JmhFlags(List<String> words) {
  private static final Pattern WRITES_FILES = Pattern.compile("(jfr|async)(?::|$)(.*)");

  /** The values of a flag, whether typed as {@code -i 3}, {@code --i=3} or {@code -i3}. */
  List<String> valuesOf(String flag) {
    List<String> values = new ArrayList<>();
    split(flag, values, new ArrayList<>());
    return values;
  }

  boolean has(String flag) {
    return !valuesOf(flag).isEmpty();
  }

  public boolean hasSeveralModes() {
    return String.join(",", valuesOf("bm")).matches("(?i).*,.*|all");
  }

  JmhFlags without(String flag) {
    List<String> rest = new ArrayList<>();
    split(flag, new ArrayList<>(), rest);
    return new JmhFlags(rest);
  }

  /** In place of the user's, since JMH refuses most flags when they come twice. */
  JmhFlags with(String flag, Object value) {
    return without(flag).and(flag, value);
  }

  /** Goes first. A profiler there starts before the others, and stops after them. */
  JmhFlags and(String flag, Object value) {
    return new JmhFlags(
        Stream.concat(Stream.of("-" + flag, value.toString()), words.stream()).toList());
  }

  /** Each further profiler goes first in turn. If they are to be alone, the user's are dropped. */
  JmhFlags withProfilers(List<String> further, boolean alone) {
    JmhFlags flags = alone ? without("prof") : this;
    for (String profiler : further) {
      flags = flags.and("prof", profiler);
    }
    return flags;
  }

  static boolean isGcProfiler(String profiler) {
    return profiler.matches("gc(:.*)?");
  }

  /** These flags, with {@code -prof gc} unless they have it. */
  public JmhFlags measuringAllocation() {
    return valuesOf("prof").stream().anyMatch(JmhFlags::isGcProfiler) ? this : and("prof", "gc");
  }

  /**
   * Profilers name their files after the row alone, so each JVM needs a subfolder of its own. It
   * goes under the user's {@code dir}, or else under the usual folder.
   */
  JmhFlags writingProfilesTo(Path usual, Path subfolder) {
    List<String> edited = new ArrayList<>(without("prof").words);
    int place = 0;
    for (String profiler : valuesOf("prof")) {
      Matcher writer = WRITES_FILES.matcher(profiler);
      edited.add(place++, "-prof");
      edited.add(
          place++,
          writer.matches()
              ? writer.group(1) + ":" + withFolder(writer.group(2), usual, subfolder)
              : profiler);
    }
    return new JmhFlags(edited);
  }

  private static String withFolder(String options, Path usual, Path subfolder) {
    Path folder = usual;
    List<String> kept = new ArrayList<>();
    for (String option : options.split(";", -1)) {
      if (option.startsWith("dir=")) {
        folder = Path.of(option.substring("dir=".length()));
      } else if (!option.isEmpty()) {
        kept.add(option);
      }
    }
    kept.add("dir=" + folder.resolve(subfolder));
    return String.join(";", kept);
  }

  private void split(String flag, List<String> values, List<String> rest) {
    String attached = flag.equals("p") ? "(?!rof=)\\w+=.*" : "\\d.*";
    Pattern joined =
        Pattern.compile(
            "--?"
                + flag
                + "=(.*)"
                + (flag.length() == 1 ? "|-" + flag + "(" + attached + ")" : ""));
    for (int i = 0; i < words.size(); i++) {
      Matcher word = joined.matcher(words.get(i));
      if (word.matches()) {
        values.add(word.group(1) != null ? word.group(1) : word.group(2));
      } else if (words.get(i).matches("--?" + flag) && i + 1 < words.size()) {
        values.add(words.get(++i));
      } else {
        rest.add(words.get(i));
      }
    }
  }
}
