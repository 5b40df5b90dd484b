package dev.poolbench;

import java.lang.reflect.Method;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Spares PIT the runs that can kill no further mutant. Only {@code scripts/mutants} turns it on.
 */
public final class UnderMutation implements ExecutionCondition, InvocationInterceptor {
  /** The pools differ only in their controls, and {@code ControlTest} covers all three. */
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    String name = context.getParent().orElse(context).getDisplayName() + context.getDisplayName();
    return name.matches(
            ".*(LOCK|SPLIT|\"jdk\"|LockThreadPool|CounterThreadPool|\\.ThreadPoolExecutor).*")
        ? ConditionEvaluationResult.disabled("another pool")
        : ConditionEvaluationResult.enabled("wanted");
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    runUnlessListing(test);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    runUnlessListing(test);
  }

  @Override
  public void interceptDynamicTest(
      Invocation<Void> test, DynamicTestInvocationContext call, ExtensionContext context)
      throws Throwable {
    runUnlessListing(test);
  }

  /** Each JVM that PIT starts for mutants first runs the tests unmutated, only to list them. */
  private static void runUnlessListing(Invocation<Void> test) throws Throwable {
    Set<String> callers =
        Stream.of(new Throwable().getStackTrace())
            .map(StackTraceElement::getClassName)
            .collect(Collectors.toSet());
    if (callers.contains("org.pitest.junit5.JUnit5TestUnitFinder")
        && callers.contains("org.pitest.mutationtest.execute.MutationTestMinion")) {
      test.skip();
    } else {
      test.proceed();
    }
  }
}
