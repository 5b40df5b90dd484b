package dev.poolbench.internal.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** The starter's tests have Spring itself. These have only the frames that it leaves on a stack. */
class SubmissionTest {
  private final Object wrapper = new FutureTask<>(() -> 0);

  interface Mailer {
    Submission send(Object task);
  }

  static class MailerBean {}

  static final class MailerBean$$SpringCGLIB$$0 extends MailerBean {
    Submission send(Object task) {
      return (Submission) new AsyncExecutionInterceptor().invoke(this, null, new Object[] {task});
    }
  }

  private static Mailer proxy(InvocationHandler handler) {
    return (Mailer)
        Proxy.newProxyInstance(
            Mailer.class.getClassLoader(), new Class<?>[] {Mailer.class}, handler);
  }

  private static String kindOf(Submission submission) {
    return submission.kind().getSimpleName() + " " + submission.method();
  }

  @Test
  void asyncCall_isNamedAfterItsBeanAndMethod() {
    assertThat(kindOf(proxy(new AsyncExecutionInterceptor()).send(wrapper)))
        .isEqualTo("Mailer send");
    assertThat(kindOf(new MailerBean$$SpringCGLIB$$0().send(wrapper))).isEqualTo("MailerBean send");
  }

  @Test
  void usersOwnTask_keepsItsClass() {
    assertThat(kindOf(proxy(new AsyncExecutionInterceptor()).send(new Thread())))
        .isEqualTo("Thread ");
  }

  @Test
  void callThroughAnotherProxy_keepsItsClass() {
    Mailer other = proxy((self, method, arguments) -> Submission.now(arguments[0]));

    assertThat(kindOf(other.send(wrapper))).isEqualTo("FutureTask ");
  }
}
