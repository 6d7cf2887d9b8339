package dev.tufa.spark.job;

import dev.tufa.exec.error.TufaException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.Dependency;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/**
 * A stage as Spark sees it. Task n reads part n of each parent. Spark's own transformations take no more than four
 * parents, and read the bytecode of every function that they are given.
 */
final class TaskRdd<T> extends RDD<T> {
    private static final long serialVersionUID = 1;

    private final int count;
    private final ArrayList<RDD<Tuple2<Long, byte[]>>> parents;
    private final Task.Body<T> body;
    private final transient List<? extends Serializable> payloads;

    /** There is a payload for each task, or none. */
    TaskRdd(
            SparkContext spark,
            int count,
            List<RDD<Tuple2<Long, byte[]>>> parents,
            List<? extends Serializable> payloads,
            Task.Body<T> body) {
        super(
                spark,
                seq(parents.stream().<Dependency<?>>map(OneToOneDependency::new).toList()),
                anyClass());
        this.count = count;
        this.parents = new ArrayList<>(parents);
        this.payloads = payloads;
        this.body = body;
    }

    static <T> Seq<T> seq(List<T> items) {
        return CollectionConverters.asScala(items).toList();
    }

    static <T> ClassTag<T> anyClass() {
        return ClassTag.apply(Object.class);
    }

    private record Part(
            int index, List<Partition> parents, @Nullable Serializable payload) implements Partition {}

    @Override
    public Partition[] getPartitions() {
        Partition[] parts = new Partition[count];
        Arrays.setAll(
                parts,
                i -> new Part(
                        i,
                        parents.stream().map(parent -> parent.partitions()[i]).toList(),
                        payloads.isEmpty() ? null : payloads.get(i)));
        return parts;
    }

    @Override
    public Iterator<T> compute(Partition partition, TaskContext context) {
        Part part = (Part) partition;
        Task task = new Task(
                part.index(),
                count,
                part.payload(),
                i -> parents.get(i).iterator(part.parents().get(i), context));
        Supplier<@Nullable T> items = portably(() -> body.start(task));
        return CollectionConverters.asScala(Stream.generate(() -> TaskRdd.<@Nullable T>portably(items))
                .takeWhile(Objects::nonNull)
                .iterator());
    }

    /** An error keeps its SQLSTATE only if Spark can serialize it, and its cause may be anything. */
    private static <R extends @Nullable Object> R portably(Supplier<R> step) {
        try {
            return step.get();
        } catch (TufaException e) {
            throw new TufaException(e.state(), String.valueOf(e.getMessage()));
        }
    }
}
