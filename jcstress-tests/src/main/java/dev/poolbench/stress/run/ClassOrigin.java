package dev.poolbench.stress.run;

import dev.poolbench.testkit.UsersClassPath;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a candidate's classes came from.
 *
 * @param lines name the jar or folder of each, for the user
 * @param jvmFlags make a fork load the same ones
 */
public record ClassOrigin(List<String> lines, List<String> jvmFlags) {
  public static final ClassOrigin BUILT_IN = new ClassOrigin(List.of(), List.of());

  /** Of the class that a user named, and of what it made if it is a factory. */
  public static ClassOrigin of(String name, @Nullable Object made) {
    try {
      return new ClassOrigin(
          Stream.<Class<?>>concat(
                  Stream.of(UsersClassPath.load(name)),
                  Stream.ofNullable(made).map(Object::getClass))
              .distinct()
              .map(UsersClassPath::origin)
              .toList(),
          UsersClassPath.jvmFlags());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("it has been loaded before", e);
    }
  }
}
