import { serve } from "./server";

serve({ port: Number(process.env.PORT ?? 0) }).then(
  ({ url }) => console.log(`The CPST sandbox is at ${url} (Ctrl+C stops it).`),
  (error: Error) => {
    console.error(`The sandbox could not start: ${error.message}`);
    process.exitCode = 1;
  },
);
