package dev.poolbench.measure.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.run.launch.Interruption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.jspecify.annotations.Nullable;

/**
 * A temporary checkout of one commit of the repository around a folder. It has an index of its own
 * and no branch. It is removed when closed, and also when a signal ends this JVM.
 */
public final class BaseWorkTree implements Closeable {
  private static final int LINES_OF_A_FAILURE = 30;
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

  /** A git hook passes these on, and they would turn git to the user's own index and files. */
  private static final List<String> REPOSITORY_VARIABLES =
      List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX");

  private final Path here;
  private final String commit;
  private final String subfolder;
  private final Path scratch;

  // Guarded by this, so that no program starts once the clean-up has begun.
  private boolean closed;
  private @Nullable Process running;

  private BaseWorkTree(Path here, String ref) throws IOException, InterruptedException {
    this.here = here;
    subfolder =
        git("rev-parse", "--show-prefix")
            .orElseThrow(
                () ->
                    new BadInputException(
                        "--base needs a git repository, and git finds none here"));
    commit =
        git("rev-parse", "--quiet", "--verify", "--end-of-options", ref + "^{commit}")
            .orElseThrow(
                () ->
                    new BadInputException(
                        "--base: '"
                            + ref
                            + "' is not a commit; a shallow clone may need to fetch it"));
    scratch = Files.createTempDirectory("poolbench-base");
  }

  /** Throws {@link BadInputException} if the ref names no commit. */
  public static BaseWorkTree checkOut(Path here, String ref)
      throws IOException, InterruptedException {
    BaseWorkTree tree = new BaseWorkTree(here, ref);
    Interruption.onSignal(tree::close);
    // The user's hooks are for their own checkouts.
    String noHooks = "core.hooksPath=" + tree.scratch.resolve("no-hooks");
    tree.run(
        "git could not check out the base",
        here,
        List.of(
            "git",
            "-c",
            noHooks,
            "worktree",
            "add",
            "--detach",
            tree.root().toString(),
            tree.commit));
    return tree;
  }

  private Path root() {
    return scratch.resolve("base");
  }

  /** The base's counterpart of the folder that the gate was started in. */
  public Path folder() {
    return root().resolve(subfolder);
  }

  public String commit() {
    return commit;
  }

  /** The commit under the user's working tree, marked if the tree differs from it. */
  public String candidateCommit() throws IOException, InterruptedException {
    // A plain status would refresh the index.
    boolean clean =
        git("--no-optional-locks", "status", "--porcelain", "--untracked-files=no")
            .filter(String::isEmpty)
            .isPresent();
    return git("rev-parse", "HEAD").orElse("") + (clean ? "" : "-dirty");
  }

  /** What git printed, or nothing if it failed. */
  private Optional<String> git(String... arguments) throws IOException, InterruptedException {
    List<String> command = Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
    Process git = programIn(here, command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    String printed = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
    return git.waitFor() == 0 ? Optional.of(printed) : Optional.empty();
  }

  private static ProcessBuilder programIn(Path folder, List<String> command) {
    ProcessBuilder program = new ProcessBuilder(command).directory(folder.toFile());
    program.environment().keySet().removeAll(REPOSITORY_VARIABLES);
    return program;
  }

  /** Runs a program that must end before the tree goes. If it fails, prints the end of its log. */
  void run(String failure, Path folder, List<String> command)
      throws IOException, InterruptedException {
    Path log = scratch.resolve("log");
    Process process;
    synchronized (this) {
      checkOpen();
      process =
          programIn(folder, command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
      running = process;
    }
    process.getOutputStream().close();
    int exitCode = process.waitFor();
    if (exitCode != 0) {
      // A terminal signals the build too, which may die before this JVM has heard of it.
      Thread.sleep(Interruption.SIGNAL_DELAY_MILLIS);
      synchronized (this) {
        checkOpen();
        printEndOf(log);
      }
      throw new BadInputException(
          failure + " (exit code " + exitCode + "); the end of its log is above");
    }
  }

  private static void printEndOf(Path log) throws IOException {
    try (ReversedLinesFileReader lines =
        ReversedLinesFileReader.builder().setPath(log).setCharset(UTF_8).get()) {
      System.err.print(lines.toString(LINES_OF_A_FAILURE));
    }
  }

  private void checkOpen() throws InterruptedException {
    if (closed) {
      throw new InterruptedException("stopped by a signal");
    }
  }

  /** It starts no git, since a run that is interrupted kills every child of this JVM. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    // The id of a process that has ended may be another's by now.
    if (running != null && running.isAlive()) {
      stop(running);
    }
    try {
      Path link = root().resolve(".git");
      if (Files.isRegularFile(link)) {
        Path record = root().resolve(Files.readString(link).replaceFirst("^gitdir:", "").strip());
        Path records = requireNonNull(record.getParent());
        if (records.endsWith("worktrees")) {
          FileUtils.deleteDirectory(record.toFile());
          // This fails, as it should, if the user has work trees of their own.
          records.toFile().delete();
        }
      }
      deleteScratch();
    } catch (IOException e) {
      System.err.println(
          "Warning: could not remove " + scratch + "; delete it and run git worktree prune");
    }
  }

  /** A child that has outlived the build's shell may still be writing as it ends. */
  private void deleteScratch() throws IOException {
    long deadline = System.nanoTime() + TIME_TO_STOP.toNanos();
    while (Files.exists(scratch)
        && !FileUtils.deleteQuietly(scratch.toFile())
        && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(TIME_TO_STOP.toNanos() / 10);
    }
    FileUtils.deleteDirectory(scratch.toFile());
  }

  /** Gently at first, so that git can take back a checkout that is half done. */
  private static void stop(Process process) {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    all.forEach(ProcessHandle::destroy);
    long deadline = System.nanoTime() + TIME_TO_STOP.toNanos();
    while (all.stream().anyMatch(ProcessHandle::isAlive) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(TIME_TO_STOP.toNanos() / 100);
    }
    all.forEach(ProcessHandle::destroyForcibly);
  }
}
