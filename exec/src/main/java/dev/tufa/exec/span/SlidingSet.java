package dev.tufa.exec.span;

/** The distinct values in a sliding frame. Listing them takes as long as there are values, however wide the frame. */
final class SlidingSet {
    private final ValueIds ids;
    private final Frames frames;
    private final Slider slider;
    private final int[] counts;
    /** The values in the frame, in no order, and the place of each among them. */
    private final int[] members;

    private final int[] places;
    private int size;

    SlidingSet(ValueIds ids, Frames frames) {
        this.ids = ids;
        this.frames = frames;
        this.slider = new Slider(frames);
        this.counts = new int[ids.count()];
        this.members = new int[ids.count()];
        this.places = new int[ids.count()];
    }

    /** Moves to the next frame, writes a row for each of its values, and returns their number. */
    int rowsOf(int frame, int[] rows) {
        for (int i = 0, changes = slider.moveTo(frame); i < changes; i++) {
            int change = slider.change(i);
            int id = ids.of(change < 0 ? ~change : change);
            if (change >= 0 && counts[id]++ == 0) {
                places[id] = size;
                members[size++] = id;
            } else if (change < 0 && --counts[id] == 0) {
                int last = members[--size];
                members[places[id]] = last;
                places[last] = places[id];
            }
        }
        for (int i = 0; i < size; i++) {
            rows[i] = ids.row(members[i], frames, frame);
        }
        return size;
    }
}
