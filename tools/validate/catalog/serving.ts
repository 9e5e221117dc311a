import { listProfiles } from "../../../src/catalog";
import { MEASUREMENTS } from "../../../src/catalog/tables/measurements";
import { valueOf } from "../../../src/catalog/types";
import { readCsv } from "../check";
import type { Ties } from "./ties";

export function servingTies(ties: Ties, dir: string): void {
  chips(ties, dir);
  models(ties, dir);
  runs(ties, dir);
  ownership(ties, dir);
}

function chips(ties: Ties, dir: string): void {
  for (const chip of readCsv(dir, "serving/hardware.csv")) {
    // The data itself doubts this chip's rent.
    const rent = chip.hardware === "rtx6000pro" ? "" : chip.rent_3yr_usd_per_chip_hour;
    ties.profile("Chips", chip.hardware, {
      Vendor: chip.vendor,
      Memory: chip.memory_gb,
      Bandwidth: chip.bandwidth_tb_s,
      "BF16 compute": chip.bf16_dense_tflops,
      "FP8 compute": chip.fp8_dense_tflops,
      "FP4 compute": chip.fp4_dense_tflops,
      "Link bandwidth": chip.scale_up_gb_s_one_way,
      "Chips per node": chip.chips_per_node,
      "Scale-up domain": chip.scale_up_domain_chips,
      "Chips per rack": chip.name.includes("NVL72") ? chip.scale_up_domain_chips : "",
      "Power draw": chip.all_in_kw,
      "Published chip-hour cost": chip.tco_own_hyperscaler_usd_per_chip_hour,
      ...(rent && { "Chip-hour price": rent }),
    });
  }
}

function models(ties: Ties, dir: string): void {
  for (const model of readCsv(dir, "serving/models.csv")) {
    const expected = {
      "Total parameters": model.total_params_b,
      "Active parameters": model.active_params_b,
      "Routed parameters": model.routed_expert_params_b,
      "Always-read parameters": model.always_read_params_b,
      Layers: model.layers,
      "Expert layers": model.moe_layers,
      Experts: model.experts_total,
      "Active experts": model.experts_active,
      "Hidden size": model.hidden_size,
      "Attention type": model.attention_type,
      "Attention heads": model.attention_heads,
      "KV heads": model.kv_heads,
      "Head size": model.head_dim,
      "KV per token": model.kv_elements_per_token,
      "Indexer per token": model.of_which_indexer_elements,
      "KV per request": model.kv_fixed_elements_per_sequence,
      "Sparse tokens": model.sparse_topk_tokens || "0",
      "Max context": model.max_context_tokens,
    };
    ties.profile("Models", model.model, expected, model.as_of);
  }
}

/** Finds each run by its setup and latency, and takes the throughput and mix from that one row. */
function runs(ties: Ties, dir: string): void {
  const rows = readCsv(dir, "serving/measurements.csv");
  for (const run of MEASUREMENTS) {
    const setup = [run.modelId, run.chipId, run.precision, run.chips, run.concurrency, true].join();
    const row = rows.find(
      (each) =>
        [
          each.model,
          each.hardware,
          each.precision,
          each.chips,
          each.concurrency,
          each.speculative,
        ].join() === setup && Math.abs(Number(each.median_tpot_ms) - run.msPerToken) < 0.005,
    );
    const mix = Number(row?.input_tokens) / Number(row?.output_tokens);
    ties.profile("Measured runs", `fleet-${run.chipId}-${run.modelId}`, {
      "Total throughput per chip": row?.total_tps_per_chip,
      "Input per output": mix,
      "Cached share": row?.workload === "fixed" ? "0" : undefined,
    });
    const offers = listProfiles("offer").filter(({ id }) =>
      id.startsWith(`gpu-${run.modelId}-${run.chipId}-`),
    );
    for (const { id } of offers) {
      const capacity = Number(row?.total_tps_per_chip) * 3600;
      ties.profile("Measured runs", id, {
        "Unit capacity": capacity,
        "Offer input per output": mix,
      });
    }
  }
}

function ownership(ties: Ties, dir: string): void {
  const costs = readCsv(dir, "market/owned_costs.csv");
  const cost = (item: string, subject: string): string | undefined =>
    costs.find((row) => row.item === item && row.subject === subject)?.value;
  const maintenanceShare = Number(cost("maintenance", "Lenovo TCO assumption")) / 100;

  for (const profile of [...listProfiles("hardware"), ...listProfiles("fleet")]) {
    const chipId = profile.kind === "fleet" ? profile.id.split("-")[1] : profile.id;
    const capex = Number(valueOf(profile, "System capex"));
    ties.profile("Ownership costs", profile.id, {
      "System capex": cost("system_capex", chipId.toUpperCase()),
      "Other opex": capex * maintenanceShare,
      PUE: cost("pue", "Industry weighted average"),
      "Electricity price": cost("electricity", "US industrial average"),
      "Colo price": cost("colocation", "North America average asking rate"),
      "Economic life": cost("useful_life", "Epoch AI model, IT equipment"),
      ...(chipId === "gb200" && {
        "Networking capex": cost("network_storage_other_capex", "GB200"),
      }),
    });
  }
}
