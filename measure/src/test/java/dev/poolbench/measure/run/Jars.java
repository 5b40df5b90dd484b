package dev.poolbench.measure.run;

import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.model.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.openjdk.jmh.runner.Runner;

/** Makes JMH jars that hold the tests' benchmarks, some marker files, and nothing of ours. */
public final class Jars {
  private Jars() {}

  public static Side of(Path folder, String side, String... markers) throws IOException {
    return of(folder, side, org.openjdk.jmh.Main.class, markers);
  }

  static Side of(Path folder, String side, Class<?> mainClass, String... markers)
      throws IOException {
    Manifest manifest = new Manifest();
    Attributes main = manifest.getMainAttributes();
    main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    main.put(Attributes.Name.MAIN_CLASS, mainClass.getName());
    main.put(
        Attributes.Name.CLASS_PATH,
        Stream.of(
                Plain.class,
                Runner.class,
                joptsimple.OptionParser.class,
                org.apache.commons.math3.util.Pair.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation().toString())
            .collect(joining(" ")));
    Path file = folder.resolve(side + ".jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      for (String marker : markers) {
        jar.putNextEntry(new ZipEntry(marker));
      }
    }
    return new Side(side, file);
  }
}
