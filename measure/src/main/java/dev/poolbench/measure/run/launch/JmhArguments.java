package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.RowKey;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.profile.ProfilerFactory;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.ProfilerConfig;
import org.openjdk.jmh.runner.options.VerboseMode;

/** JMH's own command line, as the user typed it. */
public final class JmhArguments {
  private final List<String> arguments;
  private final CommandLineOptions options;

  /** Throws {@link BadInputException} if JMH cannot parse the arguments. */
  public JmhArguments(List<String> arguments) {
    this.arguments = List.copyOf(arguments);
    try {
      options = new CommandLineOptions(arguments.toArray(new String[0]));
      options.getIncludes().forEach(Pattern::compile);
      options.getExcludes().forEach(Pattern::compile);
    } catch (CommandLineOptionException e) {
      throw new BadInputException(e.getMessage() + "; -h lists the options");
    } catch (PatternSyntaxException e) {
      throw new BadInputException("'" + e.getPattern() + "' is not a regex: " + e.getDescription());
    }
    if (options.getJvm().hasValue()
        && options.getJvm().get().contains(File.separator)
        && !Files.isExecutable(Path.of(options.getJvm().get()))) {
      throw new BadInputException("-jvm: " + options.getJvm().get() + " is not a program");
    }
    for (ProfilerConfig profiler : options.getProfilers()) {
      try {
        ProfilerFactory.getProfilerOrException(profiler);
      } catch (ProfilerException e) {
        throw new BadInputException(
            "-prof "
                + profiler.getKlass()
                + " cannot be used ("
                + e.getMessage()
                + "); -lprof lists the profilers");
      }
    }
  }

  public JmhArguments and(String... more) {
    return new JmhArguments(Stream.concat(arguments.stream(), Stream.of(more)).toList());
  }

  JmhFlags flags() {
    return new JmhFlags(arguments);
  }

  public CommandLineOptions options() {
    return options;
  }

  /** The values given with {@code -p}. JMH can look a name up, but cannot list the names. */
  public Map<String, List<String>> params() {
    Map<String, List<String>> given = new TreeMap<>();
    for (String argument : arguments) {
      String name = argument.replaceFirst("^--?p=?", "").split("=", 2)[0];
      if (options.getParameter(name).hasValue()) {
        given.put(name, List.copyOf(options.getParameter(name).get()));
      }
    }
    return given;
  }

  /** Whether the user picked benchmarks or parameters, rather than only how to run them. */
  public boolean selects() {
    return !options.getIncludes().isEmpty() || !params().isEmpty();
  }

  /** The benchmarks of this jar that the patterns select. */
  public static Set<BenchmarkListEntry> find(List<String> includes, List<String> excludes) {
    return BenchmarkList.defaultList()
        .find(
            OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT),
            includes,
            excludes);
  }

  /** The options, narrowed to one fork of one row. */
  static CommandLineOptions forOneFork(
      JmhFlags flags, RowKey key, boolean firstRound, List<String> jvmFlags) {
    try {
      return new SingleForkOptions(flags.words().toArray(new String[0]), key, firstRound, jvmFlags);
    } catch (CommandLineOptionException e) {
      throw new IllegalStateException("these arguments have been parsed before", e);
    }
  }
}
