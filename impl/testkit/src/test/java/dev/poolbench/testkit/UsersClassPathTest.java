package dev.poolbench.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.pool.CasThreadPool;
import dev.poolbench.pool.ThreadPool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.jar.JarOutputStream;
import java.util.zip.ZipEntry;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UsersClassPathTest {
  @TempDir Path folder;

  @AfterEach
  void forget() {
    UsersClassPath.use(null);
  }

  @Test
  void poolOfAnotherBuildOfTheLibrary_isStillHeldToTheStricterRules() throws Exception {
    UsersClassPath.use(
        Path.of(ThreadPool.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString());
    Class<?> theirs = UsersClassPath.load(CasThreadPool.class.getName());

    assertThat(theirs).isNotSameAs(CasThreadPool.class);
    assertThat(new ConstructorFactory(theirs.asSubclass(ExecutorService.class), false).features())
        .contains(Feature.STRICT);
  }

  @Test
  void whatThePathLacks_isBorrowed_butNoResource() throws Exception {
    UsersClassPath.use(folder.toString());

    assertThat(UsersClassPath.load(Assertions.class.getName())).isSameAs(Assertions.class);
    assertThat(UsersClassPath.loader().getResource("org/assertj/core/api/Assertions.class"))
        .isNull();
  }

  @Test
  void pathThatIsUsedAlone_borrowsOnlyThisProjectsClasses() throws Exception {
    UsersClassPath.useAlone(folder.toString());

    assertThat(UsersClassPath.load(PoolFactory.class.getName())).isSameAs(PoolFactory.class);
    assertThatThrownBy(() -> UsersClassPath.load(Assertions.class.getName()))
        .isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void multiReleaseJar_givesItsVersionForThisJava() throws Exception {
    Map<String, String> entries =
        Map.of(
            "META-INF/MANIFEST.MF", "Multi-Release: true\n",
            "version", "8",
            "META-INF/versions/17/version", "17");
    try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("both.JAR")))) {
      for (var entry : entries.entrySet()) {
        jar.putNextEntry(new ZipEntry(entry.getKey()));
        jar.write(entry.getValue().getBytes(UTF_8));
      }
    }
    UsersClassPath.use(folder + "/*");

    assertThat(UsersClassPath.loader().getResourceAsStream("version")).hasContent("17");
  }
}
