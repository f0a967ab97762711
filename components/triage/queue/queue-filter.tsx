import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";

type Props = { label?: string; labels: string[]; showsAll: boolean };

/** A plain form, so that the choice is in the address and the keys work again once it is made. */
export function QueueFilter({ label, labels, showsAll }: Props): ReactNode {
  return (
    <form aria-label="Filter the queue" className="flex flex-wrap gap-2">
      <Select name="show" aria-label="Reports" defaultValue={showsAll ? "all" : "new"}>
        <option value="new">New since my last visit</option>
        <option value="all">All open reports</option>
      </Select>
      <Input
        name="label"
        aria-label="Label"
        placeholder="Any label"
        list="labels"
        defaultValue={label}
        className="w-36"
      />
      <datalist id="labels">
        {labels.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
      <Button type="submit">Show</Button>
    </form>
  );
}
