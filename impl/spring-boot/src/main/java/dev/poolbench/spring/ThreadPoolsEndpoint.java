package dev.poolbench.spring;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.monitor.Settings;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
// Spring's, since Boot 3 does not take JSpecify's to mean that a parameter is optional.
import org.springframework.lang.Nullable;

/** Shows the pools and their running tasks, and resizes them. A null answer is a 404. */
@Endpoint(id = "threadpools", defaultAccess = Access.READ_ONLY)
public final class ThreadPoolsEndpoint {
  private final Pools pools;

  ThreadPoolsEndpoint(Pools pools) {
    this.pools = pools;
  }

  @ReadOperation
  public Map<String, Map<String, PoolView>> all() {
    Map<String, PoolView> views = new TreeMap<>();
    pools.byName.forEach(
        (name, declared) ->
            views.put(name, PoolView.of(declared.pool(), pools, /* withStacks= */ false)));
    return Map.of("pools", views);
  }

  @ReadOperation
  public @Nullable PoolView one(@Selector String name) {
    Pools.Declared declared = pools.byName.get(name);
    return declared == null ? null : PoolView.of(declared.pool(), pools, /* withStacks= */ true);
  }

  /** Changes all that is given or, if the pool refuses any of it, nothing. */
  @WriteOperation
  public PoolView resize(
      @Selector String name,
      @Nullable Integer size,
      @Nullable Integer coreSize,
      @Nullable Integer maxSize,
      @Nullable Integer queueCapacity) {
    Pools.Declared declared = pools.byName.get(name);
    if (declared == null) {
      throw refusal("there is no such pool; the pools are " + pools.byName.keySet());
    }
    boolean eitherSize = coreSize != null || maxSize != null;
    if (size == null ? !eitherSize && queueCapacity == null : eitherSize) {
      throw refusal("give size, or coreSize and maxSize, or queueCapacity");
    }
    try {
      declared
          .pool()
          .reconfigure(
              now ->
                  new Settings(
                      requireNonNullElse(size, requireNonNullElse(coreSize, now.coreSize())),
                      requireNonNullElse(size, requireNonNullElse(maxSize, now.maxSize())),
                      now.keepAlive(),
                      requireNonNullElse(queueCapacity, now.queueCapacity()),
                      now.policy()));
    } catch (IllegalArgumentException e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
    return PoolView.of(declared.pool(), pools, /* withStacks= */ false);
  }

  private static InvalidEndpointRequestException refusal(String reason) {
    return new InvalidEndpointRequestException(reason, reason);
  }
}
