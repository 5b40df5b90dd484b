package dev.poolbench.measure.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.poolbench.measure.gate.Project;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code gate --base} and the action's script, on a local repository. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class BaseCommitIT {
  private static final String BRIEF = " -- -wi 0 -i 2 -r 100ms";

  @TempDir static Path jars;
  @TempDir Path folder;
  private Repository project;

  /** The project's only source says which of these jars its build gives. */
  @BeforeAll
  static void buildJars() throws IOException {
    new Project("Cart.total();")
        .withClass("app/Cart", "static void total() {}")
        .build(jars.resolve("fast"));
    new Project("Cart.total();")
        .withClass(
            "app/Cart",
            "static byte[] kept; static void total() throws Exception { audit(); }"
                + " static void audit() throws Exception { kept = new byte[500_000]; Thread.sleep(5); }")
        .build(jars.resolve("slow"));
  }

  @BeforeEach
  void makeRepository() throws Exception {
    project = Repository.create(folder.resolve("project"));
    project.commit(".gitignore", "target\n", "Start");
    project.commit("source", "fast", "Be fast");
    Files.createDirectory(folder.resolve("tmp"));
  }

  private static String build() {
    return "mkdir -p target && cp '" + jars + "'/$(cat source)/*.jar target";
  }

  private ProcessBuilder gate(String build, String rest) {
    List<String> command =
        new ArrayList<>(Invocation.jarCommand("gate --base HEAD --jar target/ben*.jar" + rest));
    command.add(1, "-Djava.io.tmpdir=" + folder.resolve("tmp"));
    command.addAll(command.indexOf("--base"), List.of("--build", build));
    return new ProcessBuilder(command).directory(project.folder().toFile());
  }

  /** All that the gate must leave as it was. */
  private List<Object> state() throws Exception {
    return List.of(
        project.git("--no-optional-locks", "status", "--porcelain"),
        project.git("worktree", "list"),
        project.git("for-each-ref"),
        Arrays.toString(Files.readAllBytes(project.folder().resolve(".git/index"))),
        Files.exists(project.folder().resolve(".git/worktrees")),
        Stream.of(folder.resolve("tmp").toFile().list())
            .filter(it -> it.startsWith("poolbench-base"))
            .toList());
  }

  @Test
  void slowerWorkingTree_fails_isExplained_andIsLeftAsItWas() throws Exception {
    Files.writeString(project.folder().resolve("source"), "slow");
    project.git("add", "source");
    List<Object> before = state();
    ProcessBuilder program = gate(build(), BRIEF);
    // As in a pre-commit hook.
    program.environment().put("GIT_INDEX_FILE", project.folder().resolve(".git/index").toString());

    Invocation gate = Invocation.of(program);

    assertThat(gate.exitCode()).as(gate.err()).isOne();
    assertThat(gate.out())
        .containsSubsequence(
            "Bench.run",
            "slower",
            "Why Bench.run",
            "loads: app.Cart.",
            "B before",
            "time: Cart.audit +")
        .containsPattern("before, 5\\d{5} B now")
        .endsWith("The gate failed.\n");
    assertThat(gate.err()).contains("in whole forks");
    assertThat(state()).isEqualTo(before);
    Path run = project.folder().resolve("bench-runs").toFile().listFiles()[0].toPath();
    assertThat(run.resolve("base/environment.json"))
        .content()
        .contains(project.git("rev-parse", "HEAD") + '"');
    assertThat(run.resolve("why/1.html")).content(UTF_8).contains("audit");
    Invocation.ofProgram(run, Invocation.jarCommand("report ."));
    assertThat(run.resolve("report.html"))
        .content(UTF_8)
        .contains("1 slower", "Cart.audit", "href=\"why/1.html\"");
  }

  @ParameterizedTest
  @CsvSource({
    "seq 1000; exit 3, '999\n1000\nerror: the build of the base failed (exit code 3)'",
    "false; true, 'error: the build of the base failed (exit code 1)'",
    "true, 'error: --jar: the build of the base made no target/ben*.jar'"
  })
  void buildThatFails_isBadInput_withTheEndOfItsLog(String build, String message) throws Exception {
    List<Object> before = state();

    Invocation gate = Invocation.of(gate(build, ""));

    assertThat(gate.exitCode()).isEqualTo(2);
    assertThat(gate.err()).contains(message).doesNotContain("\n900\n");
    assertThat(state()).isEqualTo(before);
  }

  @Test
  @Tag("slow")
  void signalDuringTheBuild_endsIt_andRemovesTheWorkTree() throws Exception {
    List<Object> before = state();
    Path started = folder.resolve("started");
    Process gate = gate("sleep 600 & touch '" + started + "'; wait", "").start();
    await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(started));
    List<ProcessHandle> build = gate.descendants().toList();

    gate.destroy();
    gate.waitFor();

    assertThat(state()).isEqualTo(before);
    assertThat(build).isNotEmpty().noneMatch(Invocation::isRunning);
  }

  private Invocation action(String step, Path checkout, Map<String, String> inputs)
      throws Exception {
    ProcessBuilder script =
        new ProcessBuilder(Path.of("../scripts/action").toAbsolutePath().toString(), step);
    script.environment().put("RUNNER_TEMP", folder.resolve("tmp").toString());
    script.environment().put("GITHUB_STEP_SUMMARY", folder.resolve("summary").toString());
    script.environment().put("GITHUB_OUTPUT", folder.resolve("output").toString());
    script.environment().putAll(inputs);
    return Invocation.of(script.directory(checkout.toFile()));
  }

  @Test
  @Tag("slow")
  void action_gatesAShallowMerge_againstItsFirstParent() throws Exception {
    project.git("switch", "--create", "change");
    project.commit("README", "Only words", "Explain");
    project.git("switch", "--detach", "main");
    project.git("merge", "--no-ff", "change");
    project.git("branch", "merged");
    project.git(
        "clone",
        "--depth=1",
        "--branch=merged",
        project.folder().toUri().toString(),
        "../checkout");
    FileUtils.copyFile(
        new File(System.getProperty("jar")), folder.resolve("tmp/poolbench/gate.jar").toFile());

    Invocation gate =
        action(
            "gate",
            folder.resolve("checkout"),
            Map.of(
                "GITHUB_EVENT_NAME",
                "pull_request",
                "GITHUB_SHA",
                project.git("rev-parse", "merged"),
                "EVENT_BASE",
                project.git("rev-parse", "main~"),
                "GATE_BUILD",
                build(),
                "GATE_BUILT_JAR",
                "target/bench.jar",
                "GATE_ARGUMENTS",
                "--tolerance '$(touch injected)=5%'" + BRIEF));

    assertThat(gate.exitCode()).as(gate.err()).isZero();
    assertThat(folder.resolve("summary"))
        .content()
        .containsPattern("\\| Bench.run \\|.*\\| same \\| identical \\|")
        .contains("touch injected", "matches no row")
        .endsWith("The gate passed.\n");
    assertThat(folder.resolve("tmp/poolbench/gate/results/base"))
        .isDirectoryNotContaining("glob:**/round-002*");
    assertThat(action("key", folder, Map.of()).exitCode()).isZero();
    assertThat(folder.resolve("output")).content().matches("key=poolbench-gate-\\p{XDigit}{40,}\n");
  }

  @Test
  void action_refusesToCompareTheBaseWithItself() throws Exception {
    Invocation gate =
        action(
            "gate",
            project.folder(),
            Map.of(
                "GITHUB_EVENT_NAME",
                "pull_request_target",
                "EVENT_BASE",
                project.git("rev-parse", "HEAD")));

    assertThat(gate.exitCode()).isEqualTo(2);
    assertThat(gate.err()).contains("the base itself");
  }

  @ParameterizedTest
  @CsvSource({
    "'', 200, POST /repos/o/r/issues/7/comments",
    "<!-- poolbench: gate -->, 200, PATCH /repos/o/r/issues/comments/555",
    "'', 403, POST /repos/o/r/issues/7/comments"
  })
  void action_keepsOneComment_andPassesWithATokenThatMayNotWrite(
      String earlier, int status, String write) throws Exception {
    assumeTrue(
        Invocation.ofProgram(folder, List.of("sh", "-c", "command -v jq && command -v curl"))
                .exitCode()
            == 0);
    FileUtils.write(
        folder.resolve("tmp/poolbench/gate/summary.md").toFile(), "A \"table\"\n", UTF_8);
    List<String> writes = new CopyOnWriteArrayList<>();
    HttpServer github =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    github.createContext(
        "/",
        call -> {
          boolean reads = call.getRequestMethod().equals("GET");
          if (!reads) {
            writes.add(
                String.join(
                    " ",
                    call.getRequestMethod(),
                    call.getRequestURI().getPath(),
                    call.getRequestHeaders().getFirst("Authorization"),
                    new ObjectMapper().readTree(call.getRequestBody()).path("body").asText()));
          }
          String answer =
              call.getRequestURI().toString().endsWith("page=1")
                  ? Collections.nCopies(
                          100, "{\"id\": 1, \"body\": \"<!-- poolbench: gate --> by another\"}")
                      .toString()
                  : "[{\"id\": 555, \"user\": {\"type\": \"Bot\"}, \"body\": \""
                      + earlier
                      + " old\"}]";
          boolean asksWho = call.getRequestURI().getPath().equals("/user");
          call.sendResponseHeaders(asksWho ? 403 : reads ? 200 : status, 0);
          call.getResponseBody().write(answer.getBytes(UTF_8));
          call.close();
        });
    github.start();
    try {
      Invocation comment =
          action(
              "comment",
              folder,
              Map.of(
                  "GITHUB_API_URL", "http://localhost:" + github.getAddress().getPort(),
                  "no_proxy", "localhost",
                  "GITHUB_REPOSITORY", "o/r",
                  "PULL_REQUEST", "7",
                  "GATE_TOKEN", "secret"));

      assertThat(comment.exitCode()).as(comment.err()).isZero();
      assertThat(comment.out().contains("may not write")).isEqualTo(status == 403);
      assertThat(writes)
          .containsExactly(write + " Bearer secret <!-- poolbench: gate -->\nA \"table\"\n");
    } finally {
      github.stop(0);
    }
  }
}
