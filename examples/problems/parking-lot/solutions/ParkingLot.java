import java.util.BitSet;

public class ParkingLot {
    private final BitSet taken = new BitSet();
    private final int spaces;

    public ParkingLot(int spaces) {
        this.spaces = spaces;
    }

    public int park() {
        int space = taken.nextClearBit(1);
        if (space > spaces) throw new IllegalStateException("the lot is full");
        taken.set(space);
        return space;
    }

    public void leave(int space) {
        if (space < 1 || !taken.get(space)) throw new IllegalArgumentException("space " + space + " is not taken");
        taken.clear(space);
    }

    public int free() {
        return spaces - taken.cardinality();
    }
}
