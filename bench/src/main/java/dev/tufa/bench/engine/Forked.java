package dev.tufa.bench.engine;

import dev.tufa.bench.answer.Reading;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** An engine in a JVM of its own, which takes requests on its standard input. Queries are timed there. */
public final class Forked extends Engine {
    private final Process process;
    private final ObjectOutputStream requests;
    private final ObjectInputStream replies;

    private interface Request extends Serializable {
        Serializable on(Engine engine) throws SQLException;
    }

    private Forked(String name, Process process, ObjectOutputStream requests, ObjectInputStream replies) {
        super(name);
        this.process = process;
        this.requests = requests;
        this.replies = replies;
    }

    /** Starts a JVM with no flag but {@code -Xmx}, and opens an engine in it. */
    public static Forked start(String maxHeap, Opener opener) throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + maxHeap,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Forked.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        ObjectOutputStream requests = new ObjectOutputStream(process.getOutputStream());
        send(requests, opener);
        ObjectInputStream replies = new ObjectInputStream(process.getInputStream());
        return new Forked(replies.readUTF(), process, requests, replies);
    }

    /** Serves the process that started this one, until that closes the pipe. */
    public static void main(String[] args) throws IOException, ClassNotFoundException, SQLException {
        System.setOut(System.err);
        ObjectInputStream requests = new ObjectInputStream(System.in);
        try (Engine engine = ((Opener) requests.readObject()).open();
                ObjectOutputStream replies =
                        new ObjectOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)))) {
            replies.writeUTF(engine.name());
            replies.flush();
            while (requests.read() >= 0) {
                send(replies, reply((Request) requests.readObject(), engine));
            }
        }
    }

    private static Serializable reply(Request request, Engine engine) {
        try {
            return request.on(engine);
        } catch (SQLException e) {
            // Its causes need not be serializable.
            return new SQLException(e.getMessage(), e.getSQLState());
        }
    }

    private static void send(ObjectOutputStream out, Serializable message) throws IOException {
        out.reset();
        out.writeObject(message);
        out.flush();
    }

    private Object ask(Request request) throws SQLException {
        try {
            requests.write(0);
            send(requests, request);
            Object reply = replies.readObject();
            if (reply instanceof SQLException failure) {
                throw failure;
            }
            return reply;
        } catch (IOException | ClassNotFoundException e) {
            throw new SQLException("the process of " + name() + " has stopped answering", e);
        }
    }

    @Override
    public void load(List<String> statements) throws SQLException {
        List<String> copy = List.copyOf(statements);
        ask(engine -> {
            engine.load(copy);
            return true;
        });
    }

    @Override
    public Run run(String sql, Reading reading) throws SQLException {
        return (Run) ask(engine -> engine.run(sql, reading));
    }

    @Override
    public void execute(String sql) throws SQLException {
        ask(engine -> {
            engine.execute(sql);
            return true;
        });
    }

    @Override
    public long memoryBytes() throws SQLException {
        return (Long) ask(Engine::memoryBytes);
    }

    /** The most memory that the process has had resident, as Linux tells it; elsewhere NaN. */
    public double peakBytes() throws SQLException {
        Path status = Path.of("/proc", Long.toString(process.pid()), "status");
        try (Stream<String> lines = Files.exists(status) ? Files.lines(status) : Stream.empty()) {
            return lines.filter(line -> line.startsWith("VmHWM:"))
                    .mapToDouble(line -> 1024 * Double.parseDouble(line.replaceAll("\\D", "")))
                    .findFirst()
                    .orElse(Double.NaN);
        } catch (IOException e) {
            throw new SQLException(e);
        }
    }

    @Override
    public long diskBytes() throws SQLException {
        return (Long) ask(Engine::diskBytes);
    }

    @Override
    public void close() throws IOException {
        requests.close();
        process.onExit().join();
    }
}
