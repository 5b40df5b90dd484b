package dev.poolbench.measure.run.launch;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.run.launch.hook.ListingHook;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.util.Optional;

/**
 * The user's options, narrowed to one fork of one row. A subclass, because {@code
 * OptionsBuilder.parent} can add to the user's patterns but not replace them.
 */
final class SingleForkOptions extends CommandLineOptions {
  private static final long serialVersionUID = 1;

  private final String benchmark;
  private final int threads;
  private final TreeMap<String, String> params;
  private final boolean firstRound;
  private final String[] jvmFlags;

  SingleForkOptions(String[] arguments, RowKey key, boolean firstRound, List<String> jvmFlags)
      throws CommandLineOptionException {
    super(arguments);
    this.benchmark = key.benchmark();
    this.threads = key.threads();
    this.params = new TreeMap<>(key.params());
    this.firstRound = firstRound;
    this.jvmFlags = jvmFlags.toArray(new String[0]);
  }

  /** Not through the flag, at whose spaces JMH would split a path. */
  @Override
  public Optional<Collection<String>> getJvmArgsPrepend() {
    Optional<Collection<String>> given = super.getJvmArgsPrepend();
    return jvmFlags.length == 0
        ? given
        : Optional.of(
            Stream.concat(Stream.of(jvmFlags), given.orElse(List.of()).stream()).toList());
  }

  @Override
  public List<String> getIncludes() {
    return List.of("^" + Pattern.quote(benchmark) + "$");
  }

  @Override
  public Optional<Collection<String>> getParameter(String name) {
    return params.containsKey(name) ? Optional.of(List.of(params.get(name))) : Optional.none();
  }

  @Override
  public Optional<Integer> getThreads() {
    return Optional.of(threads);
  }

  @Override
  public Optional<Integer> getForkCount() {
    return Optional.of(Math.min(1, super.getForkCount().orElse(1)));
  }

  @Override
  public Optional<Integer> getWarmupForkCount() {
    return firstRound ? super.getWarmupForkCount() : Optional.of(0);
  }

  /**
   * Otherwise JMH drops a failed benchmark without a word. A listing has to go on, though, also
   * that of a gate from another release.
   */
  @Override
  public Optional<Boolean> shouldFailOnError() {
    return Optional.of(
        getProfilers().stream()
            .noneMatch(it -> it.getKlass().endsWith("." + ListingHook.class.getSimpleName())));
  }

  @Override
  public Optional<String> getResult() {
    return Optional.none();
  }

  @Override
  public Optional<ResultFormatType> getResultFormat() {
    return Optional.none();
  }
}
