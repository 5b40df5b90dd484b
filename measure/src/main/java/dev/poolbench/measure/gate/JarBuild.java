package dev.poolbench.measure.gate;

import static dev.poolbench.measure.model.BadInputException.require;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * How a project builds its JMH jar.
 *
 * @param command for the system's shell, which stops at the first line that fails
 * @param jar relative to the folder that the command runs in; its file name may have wildcards
 */
public record JarBuild(String command, String jar) {
  public JarBuild {
    require(!command.isBlank(), "--build needs the command that builds the jar");
    require(
        !new File(jar).isAbsolute(),
        "--jar must be relative to this folder, since the base has its own copy, not " + jar);
  }

  /** Builds the base first, whose clean checkout shows whether the command really makes the jar. */
  public List<Path> buildBoth(BaseWorkTree base, Path here)
      throws IOException, InterruptedException {
    require(Files.isDirectory(base.folder()), "--base: that commit does not have this folder");
    return List.of(build("base", base.folder(), base), build("candidate", here, base));
  }

  private Path build(String side, Path folder, BaseWorkTree runner)
      throws IOException, InterruptedException {
    System.err.println("Building the " + side);
    runner.run(
        "the build of the " + side + " failed",
        folder,
        File.separatorChar == '/' ? List.of("sh", "-ec", command) : List.of("cmd", "/c", command));
    List<Path> made = jarsIn(folder);
    require(!made.isEmpty(), "--jar: the build of the " + side + " made no " + jar);
    require(made.size() == 1, "--jar: in the " + side + ", " + jar + " matches " + made);
    return made.get(0);
  }

  private List<Path> jarsIn(Path folder) throws IOException {
    File pattern = new File(folder.toFile(), jar);
    Path parent = requireNonNull(pattern.getParentFile()).toPath();
    if (!Files.isDirectory(parent)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(parent)) {
      return files
          .filter(Files::isRegularFile)
          .filter(
              file -> FilenameUtils.wildcardMatch(file.getFileName().toString(), pattern.getName()))
          .map(Path::normalize)
          .sorted()
          .toList();
    }
  }
}
