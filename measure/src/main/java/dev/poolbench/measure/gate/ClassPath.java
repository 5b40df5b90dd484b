package dev.poolbench.measure.gate;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;

/**
 * All that a JVM can find on a class path, with the jars and folders that its manifests add. Where
 * a name occurs more than once, every occurrence counts, in the order of the class path.
 */
final class ClassPath implements Closeable {
  private static final Pattern CLASS = Pattern.compile("(META-INF/versions/\\d+/)?(.*)\\.class");
  private static final String HINTS = "META-INF/CompilerHints";

  /** Build stamps, and JMH's list of benchmarks, whose settings each fork notes for its own row. */
  private static final Pattern IGNORED_FILES =
      Pattern.compile(
          "META-INF/(maven/.*|commit|build-info\\.properties|BenchmarkList)|(.*/)?git\\.properties");

  /** Build stamps, and the names of the further jars, whose contents are compared instead. */
  private static final Pattern IGNORED_ATTRIBUTES =
      Pattern.compile(
          "(?i)(Built|Build|Bnd|SCM|Git)-.*|Created-By|Archiver-Version|Tool|Class-Path"
              + "|(Implementation|Specification|Bundle)-(Version|Build.*)");

  /** A class file, and the multi-release folder that it is in, if any. */
  private record Occurrence(String release, Path file) {}

  private final Set<Path> visited = new HashSet<>();
  private final List<FileSystem> jars = new ArrayList<>();
  private final Map<String, List<Occurrence>> classes = new HashMap<>();
  private final Map<String, ClassFile> read = new HashMap<>();
  private final Map<String, String> resources = new TreeMap<>();
  private final Set<String> hints = new TreeSet<>();

  static ClassPath open(String text) throws IOException {
    ClassPath path = new ClassPath();
    try {
      for (String element : text.split(File.pathSeparator, -1)) {
        path.add(Path.of(element).toAbsolutePath());
      }
      return path;
    } catch (IOException | RuntimeException e) {
      path.close();
      throw new IOException("its class path cannot be read: " + e, e);
    }
  }

  private void add(Path element) throws IOException {
    // The JVM too passes over what is missing.
    if (!Files.exists(element) || !visited.add(element.toRealPath())) {
      return;
    }
    if (Files.isDirectory(element)) {
      addFilesUnder(element);
      return;
    }
    FileSystem jar = FileSystems.newFileSystem(element);
    jars.add(jar);
    addFilesUnder(jar.getPath("/"));
    Path manifest = jar.getPath(JarFile.MANIFEST_NAME);
    String further =
        Files.exists(manifest)
            ? manifestIn(manifest).getMainAttributes().getValue(Attributes.Name.CLASS_PATH)
            : null;
    for (String url : requireNonNullElse(further, "").split("\\s+", -1)) {
      if (!url.isEmpty()) {
        add(Path.of(element.toRealPath().toUri().resolve(url)));
      }
    }
  }

  private void addFilesUnder(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        addFile(root.relativize(file).toString().replace(File.separatorChar, '/'), file);
      }
    }
  }

  private void addFile(String name, Path file) throws IOException {
    Matcher type = CLASS.matcher(name);
    if (type.matches()) {
      classes
          .computeIfAbsent(type.group(2).replace('/', '.'), any -> new ArrayList<>())
          .add(new Occurrence(requireNonNullElse(type.group(1), ""), file));
    } else if (name.equals(HINTS)) {
      hints.addAll(Files.readAllLines(file));
    } else if (name.equalsIgnoreCase(JarFile.MANIFEST_NAME)) {
      resources.merge(name, withoutStamps(manifestIn(file)), String::concat);
    } else if (!IGNORED_FILES.matcher(name).matches()) {
      try (InputStream content = Files.newInputStream(file)) {
        resources.merge(name, DigestUtils.sha256Hex(content), String::concat);
      }
    }
  }

  private static Manifest manifestIn(Path file) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      return new Manifest(content);
    }
  }

  private static String withoutStamps(Manifest manifest) {
    Map<String, Attributes> sections = new TreeMap<>(manifest.getEntries());
    sections.put("", manifest.getMainAttributes());
    Map<String, Object> kept = new TreeMap<>();
    sections.forEach(
        (section, attributes) ->
            attributes.forEach(
                (name, value) -> {
                  if (!IGNORED_ATTRIBUTES.matcher(name.toString()).matches()) {
                    kept.put(section + ":" + name, value);
                  }
                }));
    return kept.toString();
  }

  /** All the class files of this name as one, or nothing if there is none. */
  Optional<ClassFile> find(String className) throws IOException {
    if (!read.containsKey(className)) {
      for (Occurrence occurrence : classes.getOrDefault(className, List.of())) {
        ClassFile found = ClassFile.of(Files.readAllBytes(occurrence.file()));
        read.merge(
            className,
            new ClassFile(occurrence.release() + found.digest(), found.reachesOut()),
            (one, other) ->
                new ClassFile(
                    one.digest() + other.digest(), one.reachesOut() || other.reachesOut()));
      }
    }
    return Optional.ofNullable(read.get(className));
  }

  /** A digest for each file that is no class, by name. */
  Map<String, String> resources() {
    return resources;
  }

  /** JMH's orders to the compiler, but for those on a class of this path that is not loaded. */
  List<String> hintsFor(Set<String> loaded) {
    return hints.stream()
        .filter(
            hint -> {
              String type = hint.replaceFirst("^[^,]*,(.*)\\.[^.]*$", "$1").replace('/', '.');
              return loaded.contains(type) || !classes.containsKey(type);
            })
        .toList();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(jars.toArray(Closeable[]::new));
  }
}
