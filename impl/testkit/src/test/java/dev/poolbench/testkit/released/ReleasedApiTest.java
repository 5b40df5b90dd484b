package dev.poolbench.testkit.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.pool.ThreadPool;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * A program written against a release of pools or testkit keeps working. Only a release rewrites
 * the listing, with {@link ApiListing#main}.
 */
class ReleasedApiTest {
  private static final Path LISTING = Path.of("src/test/resources/released-api.txt");

  /** A type before and after a change, and a word of the complaint, if there must be one. */
  private static final String CHANGES =
      """
      public class T {} | class Other {} | is gone
      public class T {} | class T {} | is hidden
      public class T {} | public final class T {} | can be extended
      public class T {} | public abstract class T {} | can be instantiated
      public class T {} | public class T { public T(int i) {} } | new()
      public class T extends Thread {} | public class T {} | is a Thread
      public class T implements Cloneable {} | public class T {} | is a Cloneable
      public class T { public void m() {} } | public class T {} | void m()
      public class T { public void m() {} } | public class T { protected void m() {} } | public void
      public class T { protected void m() {} } | public class T { void m() {} } | protected void
      public class T { public void m() {} } | public class T { public final void m() {} } | override
      public class T { public void m() {} } | public class T { public static void m() {} } | void m()
      public class T { public void m() {} } | public class T { public int m() { return 0; } } | void m()
      public interface T { void m(); } | public interface T { void m() throws Exception; } | void m()
      public interface T { void m(int... i); } | public interface T { void m(int[] i); } | ...
      public interface T { Class<?> m(); } | public interface T { Class<T> m(); } | Class<?>
      public interface T {} | public interface T { void m(); } | newly
      public interface T {} | public interface T extends Runnable {} | newly
      public interface T { default void m() {} } | public interface T { void m(); } | newly
      public interface T { int N = 1; } | public interface T { int N = 2; } | N = 1
      public enum T { A, B } | public enum T { A } | T B
      public enum T { A } | public enum T { A, B } |
      public interface T {} | public interface T { default void m() {} } |
      public interface T { void m(); } | public interface T { default void m() {} } |
      public final class T {} | public class T extends Thread { public void m() {} } |
      public class T { public void m() {} } | public class T extends S {} class S { public void m() {} } |
      public class T<E> { public void m(E e) {} } | public class T<E> extends S<E> {} class S<E> { public void m(E e) {} } |
      public class T<E> { public void m(E e) {} } | public class T<E> extends S<E> {} class S<E> { void m(E e) {} } | void m(E)
      """;

  @Test
  void nothingReleased_isBroken() throws Exception {
    assertThat(ApiListing.breaks(Files.readAllLines(LISTING), getClass().getClassLoader()))
        .isEmpty();
  }

  @Test
  void releasedPackages_areStillExported() throws Exception {
    Path pools =
        Path.of(ThreadPool.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    var module = ApiListing.moduleAt(pools);

    assertThat(module.descriptor().name()).isEqualTo("dev.poolbench.pools");
    assertThat(ApiListing.exports(module))
        .containsAll(
            Files.readAllLines(LISTING).stream()
                .filter(line -> line.startsWith("dev.") && !line.contains(".testkit."))
                .map(type -> type.substring(0, type.lastIndexOf('.')))
                .toList());
  }

  @TestFactory
  Stream<DynamicTest> guard_tellsBreaksFromAdditions(@TempDir Path folder) throws Exception {
    List<String[]> changes = CHANGES.lines().map(line -> line.split(" \\| ?", -1)).toList();
    ClassLoader before = compile(changes, 0, folder.resolve("before"));
    ClassLoader after = compile(changes, 1, folder.resolve("after"));
    return IntStream.range(0, changes.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    String.join(" | ", changes.get(i)),
                    () -> {
                      List<String> listing = ApiListing.of(before.loadClass("p" + i + ".T"));
                      List<String> breaks = ApiListing.breaks(listing, after);
                      String complaint = changes.get(i)[2];
                      if (complaint.isEmpty()) {
                        assertThat(breaks).isEmpty();
                      } else {
                        assertThat(breaks).anyMatch(line -> line.contains(complaint));
                      }
                    }));
  }

  private static ClassLoader compile(List<String[]> changes, int column, Path folder)
      throws Exception {
    List<String> arguments = new ArrayList<>(List.of("-proc:none"));
    for (int i = 0; i < changes.size(); i++) {
      Path source = Files.createDirectories(folder.resolve("p" + i)).resolve("T.java");
      Files.writeString(source, "package p" + i + "; " + changes.get(i)[column]);
      arguments.add(source.toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(new String[0])))
        .isZero();
    return new URLClassLoader(new URL[] {folder.toUri().toURL()});
  }
}
