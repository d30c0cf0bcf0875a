package dev.epochal.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.epochal.support.Scratch;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Headless Chromium, driven through the WebDriver protocol. */
final class Browser implements AutoCloseable {
  static final String LEFT = "\ue012";
  static final String RIGHT = "\ue014";

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Scratch scratch = Scratch.open();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private String address;

  Browser(Path chromium, Path driver) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder(driver.toString(), "--port=0")
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    command.environment().put("TMPDIR", scratch.folder().toString());
    BufferedReader output = scratch.start(command).inputReader();
    String started =
        output.lines().filter(line -> line.contains("successfully")).findFirst().orElseThrow();
    address = "http://127.0.0.1:" + started.replaceAll("\\D", "") + "/session";
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--window-size=1300,800"));
    // Chromium will not start as root with its sandbox on.
    if ("root".equals(System.getProperty("user.name"))) {
      flags.add("--no-sandbox");
    }
    Map<String, ?> options =
        Map.of("goog:chromeOptions", Map.of("binary", chromium.toString(), "args", flags));
    address +=
        "/"
            + post("", Map.of("capabilities", Map.of("alwaysMatch", options)))
                .get("sessionId")
                .asText();
  }

  static Optional<Path> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  void open(Report report) throws Exception {
    Path page = Files.createTempFile(scratch.folder(), "page", ".html");
    post(
        "/url",
        Map.of("url", Files.writeString(page, Format.HTML.render(report)).toUri().toString()));
  }

  void click(String selector) throws Exception {
    JsonNode element = post("/element", Map.of("using", "css selector", "value", selector));
    post("/element/" + element.elements().next().asText() + "/click", Map.of());
  }

  void press(String key) throws Exception {
    List<?> strokes =
        List.of(Map.of("type", "keyDown", "value", key), Map.of("type", "keyUp", "value", key));
    post(
        "/actions",
        Map.of("actions", List.of(Map.of("type", "key", "id", "keys", "actions", strokes))));
  }

  void prefer(String colourScheme) throws Exception {
    List<?> features = List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme));
    post(
        "/goog/cdp/execute",
        Map.of("cmd", "Emulation.setEmulatedMedia", "params", Map.of("features", features)));
  }

  /** The value of a JavaScript expression in the page, as text. */
  String evaluate(String expression) throws Exception {
    return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of()))
        .asText();
  }

  @Override
  public void close() throws IOException, InterruptedException {
    try (scratch) {
      http.send(request("").DELETE().build(), HttpResponse.BodyHandlers.discarding());
    }
  }

  private JsonNode post(String path, Map<String, ?> body) throws Exception {
    HttpResponse<String> response =
        http.send(
            request(path)
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException(path + ": " + response.body());
    }
    return JSON.readTree(response.body()).get("value");
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(address + path)).timeout(Duration.ofMinutes(2));
  }
}
