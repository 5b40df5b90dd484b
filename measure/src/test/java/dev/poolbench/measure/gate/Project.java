package dev.poolbench.measure.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;
import org.openjdk.jmh.generators.BenchmarkProcessor;

/**
 * Builds somebody's JMH jar from text. Files under {@code lib/} go into a jar that it depends on.
 */
public final class Project {
  private static final List<Class<?>> JMH =
      List.of(
          org.openjdk.jmh.Main.class,
          joptsimple.OptionParser.class,
          org.apache.commons.math3.util.Pair.class);

  private final Map<String, String> files = new TreeMap<>();
  private final Map<String, String> manifest = new TreeMap<>();

  /** A project whose benchmark {@code Bench.run} has this body, and may use {@code iteration}. */
  public Project(String body) {
    with(
        "app/Bench.java",
        """
        package app;
        import org.openjdk.jmh.annotations.*;
        import org.openjdk.jmh.infra.*;
        @State(Scope.Benchmark)
        @BenchmarkMode(Mode.AverageTime)
        @Fork(jvmArgs = {"-Xmx64m", "-XX:+UseSerialGC", "-Dslow=false"})
        public class Bench {
          Boolean known;
          @Benchmark public void run(IterationParams iteration) throws Exception { BODY }
        }"""
            .replace("BODY", body));
  }

  public Project with(String file, String text) {
    files.put(file, text);
    return this;
  }

  /** Adds a class with these members. */
  public Project withClass(String path, String members) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return with(path + ".java", "package app; public class " + name + " { " + members + " }");
  }

  Project replacing(String file, String old, String now) {
    return with(file, files.get(file).replace(old, now));
  }

  Project withAttribute(String name, String value) {
    manifest.put(name, value);
    return this;
  }

  /** Returns the jar, which is alone in a new folder with its dependency. */
  public Path build(Path folder) throws IOException {
    Path main = Files.createDirectories(folder.resolve("main"));
    Path library = Files.createDirectories(folder.resolve("main/lib"));
    for (Map.Entry<String, String> file : files.entrySet()) {
      FileUtils.write(main.resolve(file.getKey()).toFile(), file.getValue(), UTF_8);
    }
    compile(library, library, name -> name.startsWith("lib/"), main);
    Path release = main.resolve("META-INF/versions/11");
    compile(release, library, name -> name.startsWith("META-INF/"), main);
    compile(main, library, name -> name.startsWith("app/"), main);
    pack(library, folder.resolve("lib.jar"), Map.of());
    FileUtils.deleteDirectory(library.toFile());
    Map<String, String> attributes = new TreeMap<>(manifest);
    attributes.put("Main-Class", JMH.get(0).getName());
    attributes.put(
        "Class-Path",
        "lib.jar " + JMH.stream().map(it -> locationOf(it).toString()).collect(joining(" ")));
    return pack(main, folder.resolve("bench.jar"), attributes);
  }

  private static URI locationOf(Class<?> type) {
    return URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString());
  }

  private void compile(Path into, Path library, Predicate<String> chosen, Path sources)
      throws IOException {
    List<Path> inputs =
        files.keySet().stream()
            .filter(name -> name.endsWith(".java"))
            .filter(chosen)
            .map(sources::resolve)
            .toList();
    if (inputs.isEmpty()) {
      return;
    }
    String classPath = library + File.pathSeparator + Path.of(locationOf(JMH.get(0)));
    var compiler = ToolProvider.getSystemJavaCompiler();
    try (var manager = compiler.getStandardFileManager(null, null, UTF_8)) {
      var task =
          compiler.getTask(
              null,
              manager,
              null,
              List.of("-g", "-d", into.toString(), "-cp", classPath),
              null,
              manager.getJavaFileObjectsFromPaths(inputs));
      task.setProcessors(into.equals(sources) ? List.of(new BenchmarkProcessor()) : List.of());
      assertThat(task.call()).isTrue();
    }
  }

  private static Path pack(Path folder, Path jar, Map<String, String> attributes)
      throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.forEach(manifest.getMainAttributes()::putValue);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
        Stream<Path> all = Files.walk(folder)) {
      for (Path file :
          all.filter(Files::isRegularFile)
              .filter(it -> !it.toString().endsWith(".java"))
              .toList()) {
        out.putNextEntry(new ZipEntry(folder.relativize(file).toString().replace('\\', '/')));
        Files.copy(file, out);
      }
    }
    return jar;
  }
}
