package dev.poolbench.sizer.cli;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.testkit.UsersClassPath;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lets a command find a user's own executor. */
public final class ClassPathOption {
  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description = "The folders and jars that hold your classes and their libraries.")
  private @Nullable String classPath;

  public void apply() {
    apply(UsersClassPath::use);
  }

  /** For a service's own code, which must see none of our libraries. */
  void applyAlone() {
    apply(UsersClassPath::useAlone);
  }

  private void apply(Consumer<@Nullable String> use) {
    try {
      use.accept(classPath);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(String.valueOf(e.getMessage()));
    }
  }

  /** A line for each name that is a class, which says where it came from. */
  public static List<String> origins(Stream<String> names) {
    List<String> lines = new ArrayList<>();
    for (String name : names.distinct().toList()) {
      try {
        lines.add(UsersClassPath.origin(Class.forName(name, false, UsersClassPath.loader())));
      } catch (ClassNotFoundException builtIn) {
        // It is a label.
      }
    }
    return lines;
  }
}
