package dev.poolbench.sizer.output;

import dev.poolbench.contenders.BuiltInPolicy;
import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.reject.RejectionPolicy;
import dev.poolbench.sizer.choose.Policies;
import dev.poolbench.sizer.choose.PoolSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The Java and the Spring properties that make one executor. Each is empty if there is none to
 * give, as for a user's own class.
 *
 * @param name of the pool, if there are several; only letters, digits and dashes
 */
public record ExecutorCode(PoolSettings settings, String variable, Optional<String> name) {
  /** What the builder makes unless it is given a variant. */
  public static final BuiltInPool BUILDERS_POOL = BuiltInPool.CAS;

  private static final Map<String, String> QUEUES =
      Map.of(
          "task", "new TaskQueue<>(%s)",
          "lanes", "new LaneQueue<>(%s)",
          "linked", "new LinkedBlockingQueue<>(%s)",
          "array", "new ArrayBlockingQueue<>(%s)",
          "synchronous", "new SynchronousQueue<>()",
          "transfer", "new LinkedTransferQueue<>()");

  static ExecutorCode of(PoolSettings settings) {
    return new ExecutorCode(settings, "pool", Optional.empty());
  }

  static boolean isOurs(String pool) {
    return BuiltInPool.ours().stream().anyMatch(ours -> ours.label().equals(pool));
  }

  List<String> java() {
    if (settings.pool().equals("virtual")) {
      return List.of("ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor();");
    }
    if (settings.pool().equals("forkjoin")) {
      return List.of(
          "ForkJoinPool pool = new ForkJoinPool(%d, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true);"
              .formatted(settings.workers()));
    }
    if (!QUEUES.containsKey(settings.queue())) {
      return List.of();
    }
    if (isOurs(settings.pool())) {
      return List.of(withTheBuilder());
    }
    return settings.pool().equals("jdk") ? List.of(withTheJdk()) : List.of();
  }

  private String withTheBuilder() {
    return "ThreadPool %s = ThreadPool.builder()%s%s.size(%d)%s%s.build();"
        .formatted(
            variable,
            name.map(it -> ".name(\"" + it + "\")").orElse(""),
            hasVariant()
                ? ".variant(Variant." + settings.pool().toUpperCase(Locale.ROOT) + ")"
                : "",
            settings.workers(),
            settings.queue().equals("task") && settings.isBounded()
                ? ".queueCapacity(" + settings.capacity() + ")"
                : ".queue(" + queue() + ")",
            handler().map(it -> ".policy(" + it + ")").orElse(""));
  }

  private String withTheJdk() {
    return "ThreadPoolExecutor %s = new ThreadPoolExecutor(%d, %d, 60, TimeUnit.SECONDS, %s%s);%s"
        .formatted(
            variable,
            settings.workers(),
            settings.workers(),
            queue(),
            handler().map(it -> ", " + it).orElse(""),
            name.map(it -> " // " + it).orElse(""));
  }

  private boolean hasVariant() {
    return !settings.pool().equals(BUILDERS_POOL.label());
  }

  private String queue() {
    return QUEUES
        .getOrDefault(settings.queue(), "")
        .replace("%s", settings.isBounded() ? String.valueOf(settings.capacity()) : "");
  }

  /** Empty for abort, which is everybody's default. */
  private Optional<BuiltInPolicy> policy() {
    return Optional.of(settings.policy())
        .filter(Policies::isBuiltIn)
        .map(BuiltInPolicy::named)
        .filter(policy -> policy.kind() != RejectionPolicy.ABORT);
  }

  private boolean hasUsersHandler() {
    return !settings.policy().equals(PoolSettings.NO_POLICY)
        && !Policies.isBuiltIn(settings.policy());
  }

  private Optional<String> handler() {
    if (hasUsersHandler()) {
      return Optional.of("new " + settings.policy().replace('$', '.') + "()");
    }
    return policy()
        .map(
            policy ->
                policy.fromJdk() && !isOurs(settings.pool())
                    ? "new ThreadPoolExecutor." + policy.create().getClass().getSimpleName() + "()"
                    : switch (policy.kind()) {
                      case CALLER_RUNS -> "Rejections.callerRuns()";
                      case DISCARD -> "Rejections.discard()";
                      case DISCARD_OLDEST -> "Rejections.discardOldest()";
                      case ABORT, BLOCK -> "Rejections.block(Duration.ofSeconds(10))";
                    });
  }

  List<String> spring() {
    if (settings.pool().equals("virtual")) {
      return List.of("spring.threads.virtual.enabled=true");
    }
    if (isOurs(settings.pool()) && List.of("task", "lanes").contains(settings.queue())) {
      return hasUsersHandler() ? List.of() : forOurStarter();
    }
    // Boot has one executor, which takes one of these queues according to its capacity.
    boolean isBoots =
        settings.pool().equals("jdk")
            && List.of("linked", "synchronous").contains(settings.queue());
    return isBoots && name.isEmpty() ? forBoot() : List.of();
  }

  private List<String> forOurStarter() {
    String pool =
        name.map(it -> it.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", ""))
            .filter(it -> !it.isEmpty())
            .orElse(name.isEmpty() ? "main" : variable);
    String prefix = "poolbench.pools." + pool + ".";
    List<String> lines = new ArrayList<>();
    lines.add(prefix + "size=" + settings.workers());
    lines.add(prefix + "queue-capacity=" + settings.capacity());
    if (!settings.queue().equals("task")) {
      lines.add(prefix + "queue=" + settings.queue());
    }
    if (hasVariant()) {
      lines.add(prefix + "variant=" + settings.pool());
    }
    policy().ifPresent(it -> lines.add(prefix + "policy=" + it.kind().label()));
    if (settings.policy().equals(RejectionPolicy.BLOCK.label())) {
      lines.add(prefix + "block-timeout=10s");
    }
    if (name.isEmpty()) {
      lines.add("poolbench.task-executor=" + pool);
    }
    return lines;
  }

  private List<String> forBoot() {
    String prefix = "spring.task.execution.pool.";
    List<String> lines = new ArrayList<>();
    lines.add(prefix + "core-size=" + settings.workers());
    lines.add(prefix + "max-size=" + settings.workers());
    if (settings.isBounded()) {
      lines.add(prefix + "queue-capacity=" + settings.capacity());
    }
    handler()
        .ifPresent(
            it ->
                lines.add(
                    "# No property sets the policy. In a ThreadPoolTaskExecutorCustomizer, call setRejectedExecutionHandler("
                        + it
                        + ")."));
    return lines;
  }
}
