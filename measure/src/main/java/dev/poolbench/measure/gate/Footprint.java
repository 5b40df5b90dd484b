package dev.poolbench.measure.gate;

import dev.poolbench.measure.run.launch.hook.FootprintHook;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that one JVM of a row depended on, from its start to its exit.
 *
 * @param classes a digest for each loaded class that is not the JDK's or generated
 * @param resources a digest for each other file on the class path, since any may have been read
 * @param doubt why the JVM may have depended on more than this
 */
record Footprint(
    Map<String, String> classes,
    Map<String, String> resources,
    Map<String, String> settings,
    Optional<String> doubt) {

  private static final String SOURCE = " source: ";

  /** JMH and our hooks do start processes and open jars, but not for the benchmark. */
  private static final Pattern HARNESS =
      Pattern.compile(
          "org\\.openjdk\\.jmh\\.(annotations|infra|profile|results|runner|util)\\..*|"
              + Pattern.quote(FootprintHook.class.getPackageName())
              + "\\..*");

  /** Opens the class path that a JVM names. */
  interface ClassPaths {
    ClassPath open(String text) throws IOException;
  }

  /** Reads the folder that a {@link FootprintHook} wrote. */
  static Footprint read(Path folder, ClassPaths paths) throws IOException {
    ClassPath path = paths.open(Files.readString(folder.resolve(FootprintHook.CLASS_PATH)));
    Map<String, String> classes = new TreeMap<>();
    Set<String> doubts = new TreeSet<>();
    try (BufferedReader log = Files.newBufferedReader(folder.resolve(FootprintHook.CLASSES))) {
      for (String line = log.readLine(); line != null; line = log.readLine()) {
        String[] nameAndSource = line.split(SOURCE, 2);
        String name = nameAndSource[0];
        Optional<ClassFile> file = path.find(name);
        if (file.isPresent()) {
          classes.put(name, file.get().digest());
          if (file.get().reachesOut() && !HARNESS.matcher(name).matches()) {
            doubts.add(name + " may read class files, or run code that cannot be compared");
          }
        } else if (line.matches(".*" + SOURCE + "(file|jar):.*") && !name.contains("/")) {
          // From outside the class path, so only the very same file is known to be alike.
          classes.put(name, nameAndSource[1]);
        }
      }
    }
    Map<String, String> settings = new LinkedHashMap<>();
    for (String line : Files.readAllLines(folder.resolve(FootprintHook.SETTINGS))) {
      settings.merge(line.split(":", 2)[0], line, String::concat);
      if (line.matches(".*\\.class\\b.*")) {
        doubts.add("its settings name a class file");
      }
    }
    settings.put("compiler hints", path.hintsFor(classes.keySet()).toString());
    if (classes.keySet().stream().noneMatch(name -> name.endsWith("_jmhTest"))) {
      doubts.add("the JVM did not log the classes that it loaded");
    }
    return new Footprint(classes, path.resources(), settings, doubts.stream().findFirst());
  }

  Difference differenceFrom(Footprint other) {
    return new Difference(
        differing(classes, other.classes),
        differing(resources, other.resources),
        differing(settings, other.settings),
        doubt.or(other::doubt));
  }

  /** A name that only one side has differs too. */
  private static List<String> differing(Map<String, String> one, Map<String, String> other) {
    return Stream.concat(one.keySet().stream(), other.keySet().stream())
        .filter(name -> !Objects.equals(one.get(name), other.get(name)))
        .distinct()
        .sorted()
        .toList();
  }
}
