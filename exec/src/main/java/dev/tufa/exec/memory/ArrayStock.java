package dev.tufa.exec.memory;

import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The primitive arrays that workspaces borrow. Lent and idle ones together stay within a fixed size, and the idle ones
 * are held softly, so that the collector takes them when the host needs the room or no query has run for a while.
 */
final class ArrayStock {
    static final ArrayStock SHARED =
            new ArrayStock(Math.min(512 << 20, Runtime.getRuntime().maxMemory() / 16));

    private final long capacityBytes;
    private SoftReference<Idle> idle = new SoftReference<>(null);
    private long lentBytes;

    private static final class Idle {
        /** The shapes that were used longest ago come first. */
        final Map<Shape, Deque<Object>> shelves = new LinkedHashMap<>(16, 0.75f, true);

        long bytes;
    }

    private record Shape(Class<?> element, int length) {
        long bytes() {
            return ArrayStock.bytes(element, length);
        }
    }

    static long bytes(Class<?> element, int length) {
        int width = element == long.class || element == double.class
                ? 8
                : element == int.class ? 4 : element == short.class ? 2 : 1;
        return HeapSizes.ofArray((long) width * length);
    }

    ArrayStock(long capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    /** Returns an array with any contents, or null if too much is out on loan. */
    @Nullable
    Object lend(Class<?> element, int length) {
        Shape shape = new Shape(element, length);
        synchronized (this) {
            if (lentBytes + shape.bytes() > capacityBytes) {
                return null;
            }
            Idle stock = idle();
            Object array = shelf(stock, shape).poll();
            lentBytes += shape.bytes();
            if (array != null) {
                stock.bytes -= shape.bytes();
                return array;
            }
            makeRoom(stock);
        }
        return allocate(shape);
    }

    /** Runs outside the lock, since clearing a large array would hold up every other worker. */
    private Object allocate(Shape shape) {
        try {
            return Array.newInstance(shape.element(), shape.length());
        } catch (OutOfMemoryError e) {
            synchronized (this) {
                lentBytes -= shape.bytes();
            }
            throw e;
        }
    }

    synchronized void takeBack(Object array) {
        Shape shape = new Shape(array.getClass().getComponentType(), Array.getLength(array));
        lentBytes -= shape.bytes();
        Idle stock = idle();
        shelf(stock, shape).push(array);
        stock.bytes += shape.bytes();
    }

    synchronized void dropIdle() {
        idle.clear();
    }

    private void makeRoom(Idle stock) {
        for (Map.Entry<Shape, Deque<Object>> shelf : stock.shelves.entrySet()) {
            while (lentBytes + stock.bytes > capacityBytes && shelf.getValue().pollLast() != null) {
                stock.bytes -= shelf.getKey().bytes();
            }
        }
    }

    private static Deque<Object> shelf(Idle stock, Shape shape) {
        return stock.shelves.computeIfAbsent(shape, unused -> new ArrayDeque<>());
    }

    private Idle idle() {
        Idle stock = idle.get();
        if (stock == null) {
            stock = new Idle();
            idle = new SoftReference<>(stock);
        }
        return stock;
    }
}
