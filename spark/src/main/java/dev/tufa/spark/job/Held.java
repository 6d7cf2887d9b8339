package dev.tufa.spark.job;

import dev.tufa.exec.error.TufaException;
import dev.tufa.spark.stage.Exchange;
import dev.tufa.spark.stage.Size;
import dev.tufa.spark.stage.Stage;
import dev.tufa.spark.stage.Stages;
import dev.tufa.spark.task.Frames;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Tuple2;
import scala.collection.Iterator;

/** A stage's frames, kept in the executors. The driver reads them a wave at a time, however many they are. */
final class Held {
    private final Stage stage;
    private final RDD<Tuple2<Long, byte[]>> parts;
    private final Jobs jobs;
    private final long waveBytes;

    /** Of the first parts, as far as they have run. */
    private final List<Summary> summaries = new ArrayList<>();

    private final Map<Integer, RDD<Tuple2<Long, byte[]>>> pagesByPart = new ConcurrentHashMap<>();

    /** Whether a task has failed whose rows may never be needed. Tasks then run one at a time. */
    private boolean failedAhead;

    /** A part's size, and its frames if they are few. */
    private record Summary(Size size, @Nullable List<byte[]> frames) implements Serializable {}

    private record Summarise(long mostBytes) implements Jobs.Collector<Tuple2<Long, byte[]>, Summary> {
        @Override
        public Summary collect(Iterator<Tuple2<Long, byte[]>> items) {
            Size size = Size.NONE;
            List<byte[]> frames = new ArrayList<>();
            while (items.hasNext()) {
                Tuple2<Long, byte[]> item = items.next();
                size = size.plus(new Size(item._1(), item._2().length));
                if (size.bytes() <= mostBytes) {
                    frames.add(item._2());
                }
            }
            return new Summary(size, size.bytes() <= mostBytes ? frames : null);
        }
    }

    Held(Stage stage, RDD<Tuple2<Long, byte[]>> parts, Jobs jobs, long waveBytes) {
        this.stage = stage;
        this.parts = parts;
        this.jobs = jobs;
        this.waveBytes = waveBytes;
    }

    Size size() {
        return IntStream.range(0, count())
                .mapToObj(part -> summary(part).size())
                .reduce(Size.NONE, Size::plus);
    }

    private int count() {
        return stage.fragment().tasks();
    }

    private synchronized Summary summary(int part) {
        while (part >= summaries.size()) {
            boolean onDemand = stage.exchange() instanceof Exchange.Kept kept && kept.onDemand();
            int end = onDemand ? Math.min(count(), failedAhead ? part + 1 : 1 + 4 * summaries.size()) : count();
            try {
                summaries.addAll(jobs.run(parts, summaries.size(), end, new Summarise(waveBytes / count())));
            } catch (TufaException e) {
                if (!onDemand || end == part + 1) {
                    throw e;
                }
                failedAhead = true;
            }
        }
        return summaries.get(part);
    }

    Frames frames() {
        Queue<List<byte[]>> fetched = new ArrayDeque<>();
        return Frames.concat(count(), part -> {
            Summary summary = summary(part);
            if (summary.frames() != null && fetched.isEmpty()) {
                return Frames.of(summary.frames());
            } else if (summary.size().bytes() > waveBytes) {
                return pages(part, summary.size().bytes());
            } else if (fetched.isEmpty()) {
                fetched.addAll(fetch(parts, part, endOfWave(part)));
            }
            return Frames.of(fetched.remove());
        });
    }

    private synchronized int endOfWave(int first) {
        int end = first;
        for (long bytes = 0;
                end < summaries.size() && (bytes += summaries.get(end).size().bytes()) <= waveBytes; ) {
            end++;
        }
        return end;
    }

    private List<List<byte[]>> fetch(RDD<Tuple2<Long, byte[]>> source, int from, int to) {
        return jobs.run(source, from, to, new Summarise(Long.MAX_VALUE)).stream()
                .map(summary -> Objects.requireNonNull(summary.frames()))
                .toList();
    }

    /** A task returns its result in one piece, so a large part is first shuffled into many. */
    private Frames pages(int part, long bytes) {
        int count = (int) Math.min(Stages.MAX_TASKS, 1 + (bytes - 1) / waveBytes);
        RDD<Tuple2<Long, byte[]>> pages = pagesByPart.computeIfAbsent(part, absent -> paginate(part, count));
        return Frames.concat(
                count, page -> Frames.of(fetch(pages, page, page + 1).get(0)));
    }

    private RDD<Tuple2<Long, byte[]>> paginate(int part, int count) {
        RDD<Tuple2<Long, byte[]>> alone = PartitionPruningRDD.create(parts, new Only(part));
        Bodies.Paginate body = new Bodies.Paginate(
                stage.number(), part, waveBytes, count, jobs.ledger().pen());
        return jobs.shuffle(new TaskRdd<>(jobs.spark(), 1, List.of(alone), List.of(), body), count);
    }

    private record Only(int part) implements Function1<Object, Object>, Serializable {
        @Override
        public Boolean apply(Object index) {
            return index.equals(part);
        }
    }
}
