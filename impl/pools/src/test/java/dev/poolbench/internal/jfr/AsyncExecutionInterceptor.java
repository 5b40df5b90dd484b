package dev.poolbench.internal.jfr;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;

/** Has the name of the Spring class that submits an {@code @Async} call. */
final class AsyncExecutionInterceptor implements InvocationHandler {
  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) {
    return Submission.now(arguments[0]);
  }
}
