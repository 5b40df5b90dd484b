package dev.poolbench.example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.scheduling.annotation.EnableAsync;

/** Its pool comes from {@code application.properties}. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableAsync
public final class MailApplication {
  private MailApplication() {}

  public static void main(String[] arguments) {
    SpringApplication.run(MailApplication.class, arguments);
  }
}
