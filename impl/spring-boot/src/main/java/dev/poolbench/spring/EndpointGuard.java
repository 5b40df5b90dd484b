package dev.poolbench.spring;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.EndpointId;
import org.springframework.boot.actuate.endpoint.OperationType;
import org.springframework.boot.actuate.endpoint.invoke.OperationInvoker;
import org.springframework.boot.actuate.endpoint.invoke.OperationInvokerAdvisor;
import org.springframework.boot.actuate.endpoint.invoke.OperationParameters;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/**
 * Refuses two changes that Actuator would let through: one with a key that it would ignore, and one
 * that only the older {@code enabled} properties allow, which it takes for unrestricted access.
 */
record EndpointGuard(Environment environment) implements OperationInvokerAdvisor {
  private static final String ACCESS = "management.endpoint." + ThreadPoolsEndpoint.ID + ".access";
  private static final int METHOD_NOT_ALLOWED = 405;

  @Override
  public OperationInvoker apply(
      EndpointId id, OperationType type, OperationParameters parameters, OperationInvoker invoker) {
    if (type != OperationType.WRITE || !id.equals(EndpointId.of(ThreadPoolsEndpoint.ID))) {
      return invoker;
    }
    if (access() != Access.UNRESTRICTED) {
      return call ->
          new WebEndpointResponse<>(
              Map.of("error", "a change needs " + ACCESS + "=unrestricted"), METHOD_NOT_ALLOWED);
    }
    return call -> {
      Set<String> unknown = new TreeSet<>(call.getArguments().keySet());
      parameters.forEach(parameter -> unknown.remove(parameter.getName()));
      return unknown.isEmpty()
          ? invoker.invoke(call)
          : ThreadPoolsEndpoint.refusal(
              "unknown keys " + unknown + "; " + ThreadPoolsEndpoint.KEYS);
    };
  }

  private Access access() {
    Binder binder = Binder.get(environment);
    return binder
        .bind(ACCESS, Access.class)
        .orElseGet(
            () ->
                binder
                    .bind("management.endpoints.access.default", Access.class)
                    .orElseGet(() -> Access.READ_ONLY));
  }
}
