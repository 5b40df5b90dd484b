package dev.poolbench.spring;

import dev.poolbench.monitor.RunningTask;
import dev.poolbench.pool.ThreadPool;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.BeanFactory;

/**
 * The pools that the properties declare, and the {@code @Async} methods that their workers are in.
 */
final class Pools {
  /** One pool. */
  record Declared(ThreadPool pool, PoolProperties properties) {}

  final Map<String, Declared> byName = new TreeMap<>();
  final Map<Thread, Method> asyncCalls = new ConcurrentHashMap<>();

  Pools(PoolbenchProperties properties, BeanFactory beans) {
    properties
        .pools()
        .forEach(
            (name, given) ->
                byName.put(name, new Declared(beans.getBean(name, ThreadPool.class), given)));
  }

  /** Not the task's {@code toString}, which may block, throw or show a customer's data. */
  String nameOf(RunningTask running) {
    Method call = asyncCalls.get(running.thread());
    return call == null
        ? running.task().getClass().getName()
        : call.getDeclaringClass().getName() + "." + call.getName();
  }
}
