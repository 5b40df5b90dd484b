package dev.poolbench.tune;

import static java.util.stream.Collectors.toMap;

import dev.poolbench.internal.JmxNames;
import dev.poolbench.tune.Decision.Reason;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** The decisions so far, for any thread and for JMX. */
final class DecisionLog implements AutoSizeMXBean {
  private static final int KEPT = 20;

  private final BooleanSupplier running;
  private final Deque<Decision> latest = new ArrayDeque<>();
  private final Map<Reason, Long> counts = new EnumMap<>(Reason.class);
  private @Nullable ObjectName registered;

  DecisionLog(BooleanSupplier running) {
    this.running = running;
  }

  synchronized void add(Decision decision) {
    latest.addFirst(decision);
    if (latest.size() > KEPT) {
      latest.removeLast();
    }
    counts.merge(decision.reason(), 1L, Long::sum);
  }

  synchronized List<Decision> latest() {
    return List.copyOf(latest);
  }

  synchronized long count(Reason reason) {
    return counts.getOrDefault(reason, 0L);
  }

  synchronized void register(String name) {
    try {
      ObjectName wanted = JmxNames.of("AutoSize", name);
      ManagementFactory.getPlatformMBeanServer().registerMBean(this, wanted);
      registered = wanted;
    } catch (JMException e) {
      throw new IllegalStateException("cannot register an AutoSize named '" + name + "'", e);
    }
  }

  synchronized boolean isRegistered() {
    return registered != null;
  }

  /** Acts only once, since another sizer may take the name afterwards. */
  synchronized void unregister() {
    ObjectName name = registered;
    registered = null;
    try {
      if (name != null) {
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
      }
    } catch (JMException alreadyGone) {
      // Its owner has unregistered it.
    }
  }

  @Override
  public boolean isRunning() {
    return running.getAsBoolean();
  }

  @Override
  public String[] getDecisions() {
    return latest().stream().map(Decision::toString).toArray(String[]::new);
  }

  @Override
  public Map<String, Long> getCounts() {
    return Stream.of(Reason.values()).collect(toMap(Reason::name, this::count));
  }
}
