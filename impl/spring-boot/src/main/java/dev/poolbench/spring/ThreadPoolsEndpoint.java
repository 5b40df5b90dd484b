package dev.poolbench.spring;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.monitor.Reconfiguration;
import dev.poolbench.reject.RejectionPolicy;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.RejectedExecutionHandler;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.lang.Nullable;

/**
 * Shows the pools and their running tasks, and changes them. Its {@code Nullable} is Spring's,
 * since Boot 3 does not take JSpecify's to mean that a parameter is optional.
 */
@Endpoint(id = ThreadPoolsEndpoint.ID, defaultAccess = Access.READ_ONLY)
public final class ThreadPoolsEndpoint {
  static final String ID = "threadpools";
  static final String KEYS =
      "give one or more of size, coreSize, maxSize, queueCapacity and policy; size"
          + " cannot go with coreSize or maxSize, and blockTimeout goes only with the"
          + " policy block";

  private static final Log LOG = LogFactory.getLog(ThreadPoolsEndpoint.class);

  private final DeclaredPools pools;
  private final AsyncCalls calls;

  ThreadPoolsEndpoint(DeclaredPools pools, AsyncCalls calls) {
    this.pools = pools;
    this.calls = calls;
  }

  @ReadOperation
  public Map<String, Map<String, PoolView>> all() {
    Map<String, PoolView> views = new TreeMap<>();
    pools
        .all()
        .forEach(it -> views.put(it.name(), PoolView.of(it, calls, /* withStacks= */ false)));
    return Map.of("pools", views);
  }

  @ReadOperation
  public @Nullable PoolView one(@Selector String name) {
    return pools
        .named(name)
        .map(pool -> PoolView.of(pool, calls, /* withStacks= */ true))
        .orElse(null);
  }

  /** Changes all that is given or, if the pool refuses any of it, nothing. */
  @WriteOperation
  public WebEndpointResponse<Object> resize(
      @Selector String name,
      @Nullable Integer size,
      @Nullable Integer coreSize,
      @Nullable Integer maxSize,
      @Nullable Integer queueCapacity,
      @Nullable String policy,
      @Nullable String blockTimeout) {
    DeclaredPools.Declared declared = pools.named(name).orElse(null);
    if (declared == null) {
      return new WebEndpointResponse<>(WebEndpointResponse.STATUS_NOT_FOUND);
    }
    boolean eitherSize = coreSize != null || maxSize != null;
    if (size == null ? !eitherSize && queueCapacity == null && policy == null : eitherSize) {
      return refusal(KEYS);
    }
    try {
      RejectedExecutionHandler handler = handlerOf(policy, blockTimeout);
      Reconfiguration change =
          declared
              .pool()
              .reconfigure(
                  now ->
                      now.withSizes(
                              requireNonNullElse(
                                  size, requireNonNullElse(coreSize, now.coreSize())),
                              requireNonNullElse(size, requireNonNullElse(maxSize, now.maxSize())))
                          .withQueueCapacity(requireNonNullElse(queueCapacity, now.queueCapacity()))
                          .withPolicy(requireNonNullElse(handler, now.policy())));
      if (declared.sizer() != null && (size != null || eitherSize)) {
        // It cannot itself see a resize to the size that the pool already has.
        declared.sizer().close();
      }
      LOG.info(
          "Changed the pool '%s' from %s to %s".formatted(name, change.before(), change.after()));
    } catch (IllegalArgumentException e) {
      return refusal(String.valueOf(e.getMessage()));
    }
    return new WebEndpointResponse<>(PoolView.of(declared, calls, /* withStacks= */ false));
  }

  private static @Nullable RejectedExecutionHandler handlerOf(
      @Nullable String policy, @Nullable String blockTimeout) {
    if (RejectionPolicy.BLOCK.label().equals(policy) == (blockTimeout == null)) {
      throw new IllegalArgumentException(
          "the block policy needs blockTimeout, and no other policy has one");
    }
    if (policy == null) {
      return null;
    }
    return PropertiesPoolFactory.handler(
        RejectionPolicy.named(policy),
        blockTimeout == null
            ? null
            : DurationStyle.detectAndParse(blockTimeout, ChronoUnit.SECONDS));
  }

  /** Not an exception, whose message Boot would leave out of the answer. */
  static WebEndpointResponse<Object> refusal(String reason) {
    return new WebEndpointResponse<>(
        Map.of("error", reason), WebEndpointResponse.STATUS_BAD_REQUEST);
  }
}
