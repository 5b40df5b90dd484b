package dev.poolbench.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.poolbench.testkit.Supervisor.EndedEarlyException;
import dev.poolbench.testkit.Supervisor.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SupervisorTest {
  public static class Command {
    public static void main(String[] arguments) throws Exception {
      switch (arguments[0]) {
        case "exit" -> System.exit(0);
        case "hook" -> {
          Runtime.getRuntime().addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(0)));
          Supervisor.exit(1);
        }
        case "supervise" -> Supervisor.run(Command.class, List.of("hang"), Output.INHERITED);
        default -> {
          System.out.println(ProcessHandle.current().pid());
          new Semaphore(0).acquireUninterruptibly();
        }
      }
    }
  }

  @Test
  void childThatExitsByItself_isNoSuccess() {
    assertThatThrownBy(() -> run("exit")).isInstanceOf(EndedEarlyException.class);
  }

  @Test
  void shutdownHook_cannotReplaceTheExitCode() throws Exception {
    assertThat(run("hook")).isOne();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void child_endsWithItsParent(boolean forcibly) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process parent =
        new ProcessBuilder(java, "-cp", classPath, Command.class.getName(), "supervise").start();
    ProcessHandle child =
        ProcessHandle.of(Long.parseLong(parent.inputReader().readLine())).orElseThrow();
    try {
      if (forcibly) {
        parent.destroyForcibly();
      } else {
        parent.destroy();
      }
      // A process that has ended has no command, even while nobody has reaped it.
      await().until(() -> child.info().command().isEmpty());
    } finally {
      child.destroyForcibly();
    }
  }

  private static int run(String argument) throws Exception {
    return Supervisor.run(Command.class, List.of(argument), Output.TO_STANDARD_ERROR);
  }
}
