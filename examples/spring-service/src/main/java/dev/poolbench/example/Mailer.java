package dev.poolbench.example;

import java.util.concurrent.Semaphore;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;

/** Stands for a mail server that is sometimes unwell. */
@Service
public class Mailer {
  private final Semaphore answerThatNeverComes = new Semaphore(0);

  @Async("mail")
  public void send(String recipient) throws InterruptedException {
    switch (recipient) {
      case "hang" -> answerThatNeverComes.acquireUninterruptibly();
      case "fail" -> throw new IllegalArgumentException("no such recipient");
      default -> Thread.sleep(5);
    }
  }
}
