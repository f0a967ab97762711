import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { PASSWORD_LENGTH } from "@/lib/auth/roles";

export function NewPasswordField({ label, name }: { label: string; name: string }): ReactNode {
  const { min, max } = PASSWORD_LENGTH;
  return (
    <Field label={label} hint={`${min} characters or more.`}>
      <Input
        name={name}
        type="password"
        required
        minLength={min}
        maxLength={max}
        autoComplete="new-password"
      />
    </Field>
  );
}
