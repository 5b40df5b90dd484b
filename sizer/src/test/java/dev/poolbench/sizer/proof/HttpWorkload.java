package dev.poolbench.sizer.proof;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLConnection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.random.RandomGenerator;

/** Makes blocking calls to a server of its own, which answers after 10 to 40 ms. */
public final class HttpWorkload implements Workload {
  private static final byte[] BODY = new byte[2048];
  private static final int TIMEOUT_MILLIS = 10_000;

  private final ExecutorService handlers = Executors.newCachedThreadPool(HttpWorkload::daemon);
  private final HttpServer server;
  private final URI address;

  public HttpWorkload() throws IOException, URISyntaxException {
    // Otherwise delayed acknowledgements add 40 ms to a call.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    // By default only five connections are kept alive.
    System.setProperty("http.maxConnections", "128");
    InetAddress loopback = InetAddress.getLoopbackAddress();
    server = HttpServer.create(new InetSocketAddress(loopback, 0), 256);
    server.createContext("/", HttpWorkload::answer);
    server.setExecutor(handlers);
    // Started by a daemon, the server's thread is one too, and lets a JVM end without a close.
    CompletableFuture.runAsync(server::start, handlers).join();
    int port = server.getAddress().getPort();
    address = new URI("http", null, loopback.getHostAddress(), port, "/", null, null);
  }

  @Override
  public Runnable next(RandomGenerator random) {
    return new Call(address.resolve("/wait?" + random.nextDouble(10, 40)));
  }

  @Override
  public void close() {
    server.stop(0);
    handlers.shutdown();
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Clock.sleep(Double.parseDouble(exchange.getRequestURI().getQuery()));
      exchange.sendResponseHeaders(200, BODY.length);
      exchange.getResponseBody().write(BODY);
    }
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "http-handler");
    thread.setDaemon(true);
    return thread;
  }

  private record Call(URI uri) implements Runnable {
    @Override
    public void run() {
      try {
        URLConnection connection = uri.toURL().openConnection(Proxy.NO_PROXY);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        try (InputStream body = connection.getInputStream()) {
          if (body.readAllBytes().length != BODY.length) {
            throw new IOException("the answer was cut short");
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
