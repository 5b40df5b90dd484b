package dev.poolbench.example;

import java.util.concurrent.RejectedExecutionException;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class MailController {
  private final Mailer mailer;

  MailController(Mailer mailer) {
    this.mailer = mailer;
  }

  @PostMapping("/mail/{recipient}")
  @ResponseStatus(HttpStatus.ACCEPTED)
  void send(@PathVariable String recipient) throws InterruptedException {
    mailer.send(recipient);
  }

  @ExceptionHandler(RejectedExecutionException.class)
  @ResponseStatus(HttpStatus.SERVICE_UNAVAILABLE)
  void poolIsFull() {}
}
