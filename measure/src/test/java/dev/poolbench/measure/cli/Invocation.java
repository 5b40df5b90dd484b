package dev.poolbench.measure.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a command line printed and returned. */
record Invocation(int exitCode, String out, String err) {
  static Invocation inThisJvm(Object... arguments) {
    return printingTo(new ByteArrayOutputStream(), arguments);
  }

  static Invocation printingTo(OutputStream out, Object... arguments) {
    PrintStream realOut = System.out;
    PrintStream realErr = System.err;

    ByteArrayOutputStream err = new ByteArrayOutputStream();
    System.setOut(new PrintStream(out, true, UTF_8));
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      int exitCode = GateJar.execute(Stream.of(arguments).map(String::valueOf).toList());
      return new Invocation(
          exitCode,
          out instanceof ByteArrayOutputStream kept ? kept.toString(UTF_8) : "",
          err.toString(UTF_8));
    } finally {
      System.setOut(realOut);
      System.setErr(realErr);
    }
  }

  static List<String> jarCommand(String line) {
    return Stream.concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                System.getProperty("jar")),
            Stream.of(line.split(" ")))
        .toList();
  }

  /** A process that has ended has no command, even while nobody has collected its exit code. */
  static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  static Invocation ofProgram(Path folder, List<String> command)
      throws IOException, InterruptedException {
    return of(new ProcessBuilder(command).directory(folder.toFile()));
  }

  static Invocation of(ProcessBuilder program) throws IOException, InterruptedException {
    Path out = Files.createTempFile("out", ".txt");
    Path err = Files.createTempFile("err", ".txt");
    try {
      int exitCode =
          program.redirectOutput(out.toFile()).redirectError(err.toFile()).start().waitFor();
      return new Invocation(exitCode, Files.readString(out), Files.readString(err));
    } finally {
      Files.delete(out);
      Files.delete(err);
    }
  }
}
