package dev.poolbench.stress.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.stress.run.JcstressFlags;
import dev.poolbench.stress.run.Race;
import dev.poolbench.stress.run.RaceRunner;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.openjdk.jcstress.Options;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/** Runs the races. Every argument that is not declared here is jcstress's. */
@Command(
    name = "java -jar jcstress.jar",
    customSynopsis = {
      "java -jar jcstress.jar [options] [jcstress options]",
      "   or: java -jar jcstress.jar check --help"
    },
    description =
        "Runs each race briefly on each pool, and those of TaskQueue once. With -m, runs them in all of jcstress's JVM configurations.",
    footer =
        "%nExit codes: 0 all passed, 1 a race failed, was skipped or took no samples, 2 bad usage or one CPU.%n%njcstress's options:%n",
    sortOptions = false)
final class RacesCommand implements Callable<Integer> {
  @Option(
      names = "--pool",
      split = ",",
      paramLabel = "NAME",
      description = "Built-in pools or class names. Default: ${DEFAULT-VALUE}.")
  private List<String> pools = BuiltInPool.dropIns().stream().map(BuiltInPool::label).toList();

  @Mixin private PoolLookup lookup = new PoolLookup();

  @Option(
      names = "--patience",
      paramLabel = "SECONDS",
      description = "How long to wait before calling something a hang. Default: ${DEFAULT-VALUE}.")
  private int patienceSeconds = 10;

  @Option(
      names = {"-h", "--help"},
      description = "Shows this help.")
  private boolean help;

  @Unmatched private List<String> jcstressArguments = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    if (help) {
      CommandLine.usage(this, System.out);
      new Options(new String[] {"-h"}).parse();
      return Main.SUCCESS;
    }
    if (patienceSeconds < 1) {
      return Main.refuse("--patience must be at least 1");
    }
    lookup.extendClassPath();
    pools.forEach(lookup::find);
    JcstressFlags flags = new JcstressFlags(jcstressArguments);
    Options options = parse(jcstressArguments);
    if (options.shouldParse()) {
      return reprint(options);
    }
    Pattern filter = Pattern.compile(options.getTestFilter());
    List<Race> races =
        Race.all().stream().filter(race -> filter.matcher(race.className()).find()).toList();
    if (races.isEmpty()) {
      return Main.refuse("no race matches '" + filter + "'; -l lists them");
    }
    if (options.shouldList()) {
      races.forEach(race -> System.out.println(race.className()));
      return Main.SUCCESS;
    }
    if (RaceRunner.obstacle().isPresent()) {
      return Main.refuse(RaceRunner.obstacle().get());
    }
    RaceRunner runner =
        new RaceRunner(
            flags, Duration.ofSeconds(patienceSeconds), flags.has("m") || flags.has("v+"));
    Path report = Path.of(flags.has("r") ? options.getResultDest() : "jcstress-report");
    boolean violated = false;
    for (String pool : pools) {
      violated |= run(runner, races.stream().filter(Race::isOnPool).toList(), pool, pool, report);
    }
    violated |=
        run(
            runner,
            races.stream().filter(race -> !race.isOnPool()).toList(),
            "TaskQueue",
            "cas",
            report);
    System.err.println("jcstress's logs and reports are in " + report);
    return violated ? Main.VIOLATION : Main.SUCCESS;
  }

  private boolean run(RaceRunner runner, List<Race> races, String subject, String pool, Path report)
      throws IOException, InterruptedException {
    if (races.isEmpty()) {
      return false;
    }
    System.err.println("Running the races on " + subject);
    return FindingsTable.print(
        subject,
        runner.run(races, pool, report.resolve(subject)),
        test -> lookup.rerun("-t '" + test + "$'", pool));
  }

  private static int reprint(Options options) throws Exception {
    try {
      new org.openjdk.jcstress.JCStress(options).parseResults();
      return Main.SUCCESS;
    } catch (AssertionError failedTests) {
      return Main.VIOLATION;
    }
  }

  /** jcstress prints while it parses, and follows a complaint with all of its help. */
  private static Options parse(List<String> arguments) {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream complaint = new ByteArrayOutputStream();
    System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    System.setErr(new PrintStream(complaint, true, UTF_8));
    Options options = new Options(arguments.toArray(new String[0]));
    String problem;
    try {
      if (options.parse()) {
        return options;
      }
      problem = complaint.toString(UTF_8).lines().findFirst().orElse("").replace("ERROR: ", "");
    } catch (IOException | RuntimeException e) {
      problem = e.getMessage();
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
    throw new IllegalArgumentException(problem + "; -h lists the options");
  }
}
